//! From a level and a profile to a [`Nav`]: grow the solids, find floors and open space, then propose links and
//! prove them.

mod adjacency;
mod areas;
mod boundaries;
mod floors;
mod grow;
pub(crate) mod links;
mod merge;
mod open;
mod perches;
pub(crate) mod roles;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[cfg(feature = "aas")]
use crate::aas::{read as read_aas, recognises as is_aas};
use crate::body::Profile;
use crate::error::Result;
use crate::files;
use crate::level::Level;
use crate::nav::{Map, Nav, file};
use crate::world::Physics;

type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// How the work of compiling is done. None of it changes the result.
#[derive(Clone, Copy, Default)]
pub struct CompileOptions<'a> {
    threads: usize,
    pub(crate) progress: Option<Progress<'a>>,
}

impl<'a> CompileOptions<'a> {
    /// Uses this many threads. The default, 0, is one a core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Reports the share that is done, from 0 to 1, from any of the threads.
    #[must_use]
    pub fn progress(self, report: &'a (dyn Fn(f32) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }
}

impl fmt::Debug for CompileOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompileOptions").field("threads", &self.threads).finish_non_exhaustive()
    }
}

impl Nav {
    /// Works out everywhere that a body can go in a level.
    ///
    /// # Errors
    /// Names a value of the profile that is out of range, or the limit that the level is past.
    pub fn compile(level: &Level, profile: &Profile) -> Result<Self> {
        Self::compile_with(level, profile, CompileOptions::default())
    }

    /// The same, with a say in how the work is done.
    ///
    /// # Errors
    /// As [`compile`](Self::compile).
    pub fn compile_with(level: &Level, profile: &Profile, options: CompileOptions) -> Result<Self> {
        compile(Physics::new(level, profile)?, options)
    }

    /// Reads a `.nav` file. If another version of footwork proved its links, they are proven again.
    ///
    /// It also reads a Quake III `.aas` or Doom 3 `.aasNN` file, whose links are [not proven](Self::is_proven).
    ///
    /// # Errors
    /// Names the file, and says whether it is truncated, corrupt or of a later version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let bytes = files::read(path.as_ref(), files::MAX_FILE_BYTES)?;
        Self::from_bytes(&bytes).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads a `.nav` or AAS file that is already in memory.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes, CompileOptions::default())
    }

    /// The same, with a say in how stale links are proven again.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn from_bytes_with(bytes: &[u8], options: CompileOptions) -> Result<Self> {
        match if is_aas(bytes) { file::Stored::Imported(bytes) } else { file::decode(bytes)? } {
            file::Stored::Proven(physics, graph) => Ok(Self(Arc::new(Map::new(physics, *graph)))),
            file::Stored::Stale(physics) => compile(physics, options),
            file::Stored::Imported(bytes) => read_aas(bytes),
        }
    }

    /// Whether a file that starts with these bytes, eight or more, is a `.nav` or AAS file. One of Doom 3's is
    /// text, so it takes more bytes if it starts with a byte order mark or a comment.
    pub fn recognises(first_bytes: &[u8]) -> bool {
        first_bytes.starts_with(file::FORMAT.magic) || is_aas(first_bytes)
    }
}

#[cfg(not(feature = "aas"))]
fn is_aas(_: &[u8]) -> bool {
    false
}

#[cfg(not(feature = "aas"))]
fn read_aas(_: &[u8]) -> Result<Nav> {
    Err(crate::Error::new("holds an AAS file, and this footwork was built without the `aas` feature"))
}

fn compile(physics: Physics, options: CompileOptions) -> Result<Nav> {
    let work = Work::new(options);
    let roles = roles::assign(&physics.0);
    let bare = Map::new(physics.clone(), areas::build(&physics.0, &roles, &work)?);
    let found = links::find_all(&bare, &work);
    Ok(Nav(Arc::new(Map::new(physics, links::added(bare.graph, found)))))
}

/// Shares jobs among threads, and reports progress.
pub(crate) struct Work<'a> {
    options: CompileOptions<'a>,
    #[cfg(feature = "parallel")]
    pool: Option<rayon::ThreadPool>,
}

impl<'a> Work<'a> {
    pub fn new(options: CompileOptions<'a>) -> Self {
        Self {
            options,
            #[cfg(feature = "parallel")]
            pool: (options.threads != 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(options.threads.min(256)).build().ok())
                .flatten(),
        }
    }

    /// Does every job, and gives the results in the jobs' order. Together they are `share` of the whole work.
    pub fn map<J: Sync, R: Send>(
        &self,
        share: Range<f32>,
        jobs: &[J],
        run: impl Fn(&J) -> R + Sync,
    ) -> Vec<R> {
        let done = AtomicUsize::new(0);
        let run = |job: &J| {
            let result = run(job);
            let done = (done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / jobs.len() as f32;
            if let Some(report) = self.options.progress {
                report(share.start + (share.end - share.start) * done);
            }
            result
        };
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.pool {
            use rayon::prelude::*;
            return pool.install(|| jobs.par_iter().with_max_len(1).map(run).collect());
        }
        jobs.iter().map(run).collect()
    }
}
