//! A Lua state that reaches nothing outside itself, and cannot outrun its budget.
//!
//! Scripts have no `pcall`, coroutines or metatables. So an error always ends the frame, and no script code runs
//! in a finaliser, where Lua calls no hooks.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicUsize};

use mlua::{ChunkMode, DebugEvent, HookTriggers, Lua, LuaOptions, StdLib, Table, VmState};

use crate::error::{cause_of, refusal};

/// What Lua calls every script. It would shorten a real file name.
const CHUNK: &str = "script";
const INSTRUCTIONS_A_CHECK: u32 = 100;

/// The most that a script may use. Passing either limit is an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// Lua instructions in one frame. Default 200,000.
    pub instructions: u32,
    /// Bytes of Lua memory at any time. Default 1 MiB.
    pub bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { instructions: 200_000, bytes: 1 << 20 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Meter {
    instructions_left: AtomicI64,
    /// The script's last line to start. Running out of memory leaves no other trace.
    line: AtomicUsize,
}

impl Meter {
    pub fn charge(&self, instructions: u32) -> mlua::Result<()> {
        let instructions = i64::from(instructions);
        if self.instructions_left.fetch_sub(instructions, Relaxed) < instructions {
            return Err(refusal(
                "it has used up its instruction budget for one frame: does a loop lack a wait()?",
            ));
        }
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct Sandbox {
    pub lua: Lua,
    /// The script's globals.
    pub env: Table,
    /// Its `call` leads to the host, while a frame lasts.
    pub host: Table,
    /// The metatable of points.
    pub point: Table,
    pub meter: Arc<Meter>,
    pub budget: Budget,
}

impl Sandbox {
    pub fn new(call_names: Vec<&str>, budget: Budget) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let host = lua.create_table()?;
        // With its line numbers stripped, every line that Lua reports is the script's.
        let prelude = lua.load(include_str!("prelude.lua")).into_function()?.dump(true);
        let (env, point) =
            lua.load(prelude).set_mode(ChunkMode::Binary).call((&host, call_names, portable_maths(&lua)?))?;

        let meter = Arc::<Meter>::default();
        let hooked = Arc::clone(&meter);
        let triggers = HookTriggers::new().every_line().every_nth_instruction(INSTRUCTIONS_A_CHECK);
        lua.set_global_hook(triggers, move |_, debug| {
            if debug.event() == DebugEvent::Count {
                hooked.charge(INSTRUCTIONS_A_CHECK)?;
            } else if let Some(line) = debug.current_line() {
                hooked.line.store(line, Relaxed);
            }
            Ok(VmState::Continue)
        })?;
        // To mlua, 0 is no limit.
        lua.set_memory_limit(budget.bytes.clamp(1, isize::MAX as usize))?;
        Ok(Self { lua, env, host, point, meter, budget })
    }

    /// Runs a script's top level, and gives what that returns.
    pub fn load(&self, source: &str) -> mlua::Result<mlua::Value> {
        self.refill();
        let chunk = self.lua.load(source.trim_start_matches('\u{feff}')).set_name(format!("={CHUNK}"));
        let chunk = chunk.set_mode(ChunkMode::Text).set_environment(self.env.clone()).into_function()?;
        self.lua.create_thread(chunk)?.resume(())
    }

    pub fn refill(&self) {
        self.meter.instructions_left.store(self.budget.instructions.into(), Relaxed);
    }

    /// The script's line that an error came from, and its cause.
    pub fn explain(&self, error: &mlua::Error) -> (usize, String) {
        let (cause, whole) = (cause_of(error), error.to_string());
        if let Some((line, rest)) = located(&cause) {
            return (line, rest.to_owned());
        }
        let traced = whole.lines().find_map(|frame| located(frame.trim_start())).map(|(line, _)| line);
        let cause = cause.trim_start_matches("?:-1: ").trim_start_matches("?:?: ");
        (traced.unwrap_or(self.meter.line.load(Relaxed).max(1)), cause.to_owned())
    }
}

/// Splits `script:LINE: rest`.
fn located(text: &str) -> Option<(usize, &str)> {
    let (line, rest) = text.strip_prefix(CHUNK)?.strip_prefix(':')?.split_once(": ")?;
    Some((line.parse().ok()?, rest))
}

/// The functions whose results would otherwise depend on the platform's C library.
fn portable_maths(lua: &Lua) -> mlua::Result<Table> {
    let maths = lua.create_table()?;
    let names = ["sin", "cos", "tan", "asin", "acos", "exp", "log"];
    let functions = [libm::sin, libm::cos, libm::tan, libm::asin, libm::acos, libm::exp, libm::log];
    for (name, function) in names.into_iter().zip(functions) {
        maths.set(name, lua.create_function(move |_, x: f64| Ok(function(x)))?)?;
    }
    let atan = |_: &Lua, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0)));
    maths.set("atan", lua.create_function(atan)?)?;
    maths.set("pow", lua.create_function(|_, (x, y): (f64, f64)| Ok(libm::pow(x, y)))?)?;
    Ok(maths)
}
