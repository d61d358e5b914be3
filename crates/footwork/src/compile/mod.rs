//! From a level and a profile to a [`Nav`]: grow the solids, find floors and open space, then propose links and
//! prove them.

mod adjacency;
mod air;
mod areas;
mod boundaries;
mod change;
mod floors;
mod footholds;
mod grow;
mod joins;
pub(crate) mod links;
mod merge;
mod open;
mod part;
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
use crate::error::{Result, ensure};
use crate::files;
use crate::level::Level;
use crate::nav::{Landmarks, Map, Nav, Survey, file};
use crate::world::{Movement, Physics};
use change::Change;
pub(crate) use change::Workings;

type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// How the work of compiling is done. Only the movement changes the result.
#[derive(Clone, Copy, Default)]
pub struct CompileOptions<'a> {
    threads: usize,
    pub(crate) progress: Option<Progress<'a>>,
    movement: Option<&'a Movement>,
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

    /// Proves links with the game's own controller. The profile still says where the body fits and what is worth trying.
    ///
    /// The map keeps the movement, and its file keeps the name. Such a file is refused unless it is read with a
    /// movement, and any file that is read with another than its own is proven again.
    #[must_use]
    pub fn movement(self, movement: &'a Movement) -> Self {
        Self { movement: Some(movement), ..self }
    }
}

impl fmt::Debug for CompileOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompileOptions")
            .field("threads", &self.threads)
            .field("movement", &self.movement)
            .finish_non_exhaustive()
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
        compile(Physics::with_movement(level, profile, options.movement)?, None, options)
    }

    /// The map of a changed level, for the same body. It is what [`compile`](Self::compile) would give, but only what
    /// the changes bear on is worked out again, and the ids of the rest stay valid. Any thread may call it while
    /// this map is in use. It keeps its [movement](CompileOptions::movement), which must by now collide with `level`.
    ///
    /// # Errors
    /// Says that the map was read from an AAS file, or names the limit that the level is past.
    pub fn recompile(&self, level: &Level) -> Result<Self> {
        self.recompile_with(level, CompileOptions::default())
    }

    /// The same, with a say in how the work is done.
    ///
    /// # Errors
    /// As [`recompile`](Self::recompile).
    pub fn recompile_with(&self, level: &Level, options: CompileOptions) -> Result<Self> {
        ensure!(self.is_proven(), "a map from an AAS file has no solids, so it cannot be compiled again");
        let movement = options.movement.or(self.0.setting().movement.as_ref());
        compile(Physics::with_movement(level, self.profile(), movement)?, Some(&self.0), options)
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
        match if is_aas(bytes) {
            file::Stored::Imported(bytes)
        } else {
            file::decode(bytes, options.movement)?
        } {
            file::Stored::Proven(map) => Ok(Self(map.into())),
            file::Stored::Stale(physics) => compile(physics, None, options),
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

/// What still holds of `old` is used again.
fn compile(physics: Physics, old: Option<&Map>, options: CompileOptions) -> Result<Nav> {
    let (work, setting) = (Work::new(options), &*physics.0);
    let change = old.and_then(|old| Change::since(old, setting));
    let roles = change.as_ref().map_or_else(|| roles::assign(setting), |change| change.roles.clone());
    let draft = areas::draft(setting, &roles, change.as_ref(), &work)?;
    let bare = Map::new(physics.clone(), draft.finished(setting, &roles));
    let (found, records) = links::find_all(&bare, change.as_ref(), &work);
    let mut map = bare.with_links(|graph| links::add(graph, found));
    map.workings = Some(Workings { draft, records });
    old.into_iter().for_each(|old| map.succeed(old));
    let landmarks = |map: &Map| {
        old.and_then(|old| Landmarks::carried_over(old, map)).unwrap_or_else(|| {
            let survey = Landmarks::survey(map);
            survey.joined(&work.map(1.0..1.0, &Survey::PARTS, |&part| survey.part(part)))
        })
    };
    Ok(Nav(Arc::new(map.with_landmarks(landmarks))))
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
