//! Plays one map in the Quake III server, through the proxy in `referee/src`.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};

use crate::levels::Levels;
use crate::native::Target;

const PROXY: Target = Target {
    name: "referee-proxy.so",
    source_dir: "referee/src",
    compiler: "gcc",
    flags: &["-std=gnu17", "-shared", "-fPIC", "-fvisibility=hidden", "-ldl"],
};

const GAME_MODULE: &str = "baseoa/qagamex86_64.so";
const TIME_LIMIT: Duration = Duration::from_secs(600);

const VARIABLES: [(&str, &str); 18] = [
    // No networking, and no master server to announce to.
    ("net_enabled", "0"),
    ("dedicated", "1"),
    ("sv_master1", ""),
    ("sv_master2", ""),
    ("sv_master3", ""),
    ("sv_master4", ""),
    ("sv_master5", ""),
    // OpenArena, with a native game module.
    ("com_basegame", "baseoa"),
    ("vm_game", "0"),
    ("sv_pure", "0"),
    // An endless free-for-all without fall damage.
    ("g_gametype", "0"),
    ("dmflags", "8"),
    ("fraglimit", "0"),
    ("timelimit", "0"),
    ("g_log", ""),
    ("bot_nochat", "1"),
    ("bot_rocketjump", "0"),
    ("bot_grapple", "0"),
];

/// Where a run's trips come from.
#[derive(Clone, Copy)]
pub enum Trips<'a> {
    /// The text of a trip list.
    Listed(&'a str),
    Drawn {
        seed: u64,
        count: u16,
    },
}

/// Who plays what, and how.
pub struct Settings<'a> {
    pub trips: Trips<'a>,
    /// A shell command, or `None` for the stock bot.
    pub agent: Option<&'a str>,
    pub frame_ms: u16,
    pub aas_dir: Option<&'a Path>,
    pub trace: bool,
    pub bench: bool,
}

/// What playing a map left behind. After a failure the tables hold the trips before it.
pub struct Played {
    pub results: String,
    pub details: String,
    pub trace: String,
    pub log: String,
    pub failure: Option<String>,
}

pub struct Server<'a> {
    levels: &'a Levels,
    proxy: PathBuf,
}

impl<'a> Server<'a> {
    /// Compiles the proxy.
    pub fn prepare(levels: &'a Levels) -> Result<Self> {
        ensure!(cfg!(all(target_os = "linux", target_arch = "x86_64")), "the referee needs Linux on x86-64");
        Ok(Self { levels, proxy: PROXY.build()? })
    }

    pub fn play(&self, map: &str, settings: &Settings) -> Result<Played> {
        // A home of its own keeps one map's saved configuration from reaching the next.
        let scratch = tempfile::tempdir()?;
        let home = scratch.path();
        self.furnish(home, map, settings)?;

        let log = File::create(home.join("log"))?;
        let mut command = self.command(home, map, settings)?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let mut server =
            command.spawn().with_context(|| format!("cannot run {}", self.levels.server().display()))?;
        let in_time = wait_or_kill(&mut server)?;

        // A table is absent if it was not asked for, or if the server failed before opening it.
        let read =
            |name| String::from_utf8_lossy(&fs::read(home.join(name)).unwrap_or_default()).into_owned();
        let log = read("log");
        let failure = if in_time {
            explain_failure(&log)
        } else {
            Some(format!("still running after {} s", TIME_LIMIT.as_secs()))
        };
        Ok(Played { results: read("results"), details: read("details"), trace: read("trace"), log, failure })
    }

    /// The engine looks in its home before the game's archives, so these files win.
    fn furnish(&self, home: &Path, map: &str, settings: &Settings) -> Result<()> {
        let maps_dir = home.join("baseoa/maps");
        fs::create_dir_all(&maps_dir)?;
        fs::copy(&self.proxy, home.join(GAME_MODULE))?;
        if let Some(dir) = settings.aas_dir {
            let name = format!("{map}.aas");
            let aas = dir.join(&name);
            fs::copy(&aas, maps_dir.join(name)).with_context(|| format!("cannot read {}", aas.display()))?;
        }
        if let Trips::Listed(list) = settings.trips {
            fs::write(home.join("trips"), list)?;
        }
        Ok(())
    }

    fn command(&self, home: &Path, map: &str, settings: &Settings) -> Result<Command> {
        let mut command = Command::new(self.levels.server());
        for (name, value) in VARIABLES {
            command.args(["+set", name, value]);
        }
        command.args(["+set", "fs_basepath"]).arg(self.levels.game_dir());
        command.args(["+set", "fs_homepath"]).arg(home);
        command.args(["+map", map, "+fw_run", "+quit"]);

        // The options alone decide a run, never a variable left in the caller's shell.
        let is_ours = |name: &OsStr| name.as_encoded_bytes().starts_with(b"FW_");
        for (name, _) in env::vars_os().filter(|(name, _)| is_ours(name)) {
            command.env_remove(name);
        }
        command
            .env("HOME", home)
            .env("FW_GAME", self.levels.game_dir().join(GAME_MODULE))
            .env("FW_LEVEL", self.levels.bsp(map)?)
            .env("FW_FRAME_MS", settings.frame_ms.to_string())
            .env("FW_OUT", home.join("results"))
            .env("FW_DETAIL", home.join("details"))
            .envs(settings.agent.map(|agent| ("FW_AGENT", agent)))
            .envs(settings.trace.then(|| ("FW_TRACE", home.join("trace"))))
            .envs(settings.bench.then_some(("FW_BENCH", "1")));
        match settings.trips {
            Trips::Listed(_) => command.env("FW_REPLAY", home.join("trips")),
            Trips::Drawn { seed, count } => {
                command.env("FW_SEED", seed.to_string()).env("FW_COUNT", count.to_string())
            }
        };
        Ok(command)
    }
}

/// Whether the server ended by itself within the time limit.
fn wait_or_kill(server: &mut Child) -> Result<bool> {
    let started = Instant::now();
    while server.try_wait()?.is_none() {
        if started.elapsed() > TIME_LIMIT {
            server.kill()?;
            server.wait()?;
            return Ok(false);
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(true)
}

/// The end of the log, unless the proxy played the whole map.
fn explain_failure(log: &str) -> Option<String> {
    if log.lines().any(|line| line.starts_with("FW done")) {
        return None;
    }
    let lines: Vec<&str> = log.lines().collect();
    Some(format!("the server's log ends:\n    {}", lines[lines.len().saturating_sub(8)..].join("\n    ")))
}
