//! One agent's script, and its life from frame to frame.

use footwork::{Agent, Aimer, Body, Intent, Item, Nav, Router, World};
use mlua::{Function, MultiValue, Table, Thread, ThreadStatus};

use crate::calls::{self, Context};
use crate::error::{cause_of, refusal};
use crate::faculties::Faculties;
use crate::sandbox::Sandbox;
use crate::{Budget, Event, ScriptError, Value};

/// What a game lends a script for one frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct Host<'a> {
    /// The agent that it commands.
    pub agent: &'a mut Agent,
    /// A router of the agent's map.
    pub router: &'a mut Router,
    /// The movers and things.
    pub world: &'a World,
    /// The agent's body.
    pub body: &'a Body,
    /// What `items()` chooses from. None by default.
    pub items: &'a [Item],
}

impl<'a> Host<'a> {
    /// A host with no items.
    pub fn new(agent: &'a mut Agent, router: &'a mut Router, world: &'a World, body: &'a Body) -> Self {
        Self { agent, router, world, body, items: &[] }
    }
}

/// One agent's behaviour, in a Lua state of its own.
#[derive(Debug)]
pub struct Script {
    file: String,
    pub(crate) sandbox: Sandbox,
    pub(crate) nav: Nav,
    pub(crate) faculties: Faculties,
    first_state: String,
    pub(crate) state: String,
    /// The state's function, while it waits.
    waiting: Option<Thread>,
    pub(crate) error: Option<ScriptError>,
}

impl Script {
    /// Loads a script for an agent of `nav`, within the default [`Budget`]. `file` is only its name in errors.
    ///
    /// # Errors
    /// Names the line that is not Lua or that failed, or says that the script returns no first state.
    pub fn new(file: &str, source: &str, nav: &Nav, seed: u64) -> Result<Self, ScriptError> {
        Self::with_budget(file, source, nav, seed, Budget::default())
    }

    /// As [`new`](Self::new), within another budget.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_budget(
        file: &str,
        source: &str,
        nav: &Nav,
        seed: u64,
        budget: Budget,
    ) -> Result<Self, ScriptError> {
        let unplaced = |cause| ScriptError { file: file.to_owned(), line: None, cause };
        let mut script = Self {
            file: file.to_owned(),
            sandbox: Sandbox::new(calls::names(), budget).map_err(|error| unplaced(cause_of(&error)))?,
            nav: nav.clone(),
            faculties: Faculties::new(nav, seed).map_err(|error| unplaced(error.to_string()))?,
            first_state: String::new(),
            state: String::new(),
            waiting: None,
            error: None,
        };
        let first = script.sandbox.load(source).and_then(|returned| match returned {
            mlua::Value::Nil => Err(refusal("a script must end by returning the name of its first state")),
            name => script.state_named(&name),
        });
        script.first_state = first.map_err(|error| script.placed(&error))?;
        script.restart();
        Ok(script)
    }

    /// Runs until the script waits or its state returns. Call it once a frame, before [`Agent::update`]. A time that
    /// is not above zero, or not finite, runs nothing.
    ///
    /// # Errors
    /// The script has failed, now or earlier. Its agent was stopped then, and it runs no more.
    pub fn think(&mut self, mut host: Host, seconds: f32) -> Result<(), ScriptError> {
        self.faculties.begin_frame();
        if self.error.is_none() && seconds > 0.0 && seconds.is_finite() {
            let outcome = self.resume(&mut host, seconds);
            self.faculties.clock += f64::from(seconds);
            self.faculties.this_frame.needs_view = host.agent.current_link().is_some();
            if let Err(error) = outcome.and_then(|returned| self.switch(returned)) {
                self.error = Some(self.placed(&error));
                self.faculties.this_frame = Default::default();
                host.agent.stop();
            }
        }
        self.error.clone().map_or(Ok(()), Err)
    }

    /// Lays this frame's steering and aim over the intent that [`Agent::update`] gave.
    pub fn amend(&self, intent: &mut Intent) {
        let output = &self.faculties.this_frame;
        if let Some(steered) = output.steered {
            let kick = intent.kick;
            *intent = steered;
            intent.kick = kick;
        }
        if let Some(facing) = output.aimed.filter(|_| !(output.needs_view || intent.fire || intent.activate))
        {
            intent.facing = facing;
        }
    }

    /// What it asked for in its last frame, in order.
    pub fn events(&self) -> &[Event] {
        &self.faculties.events
    }

    /// Says that the animation that it last asked for has ended.
    pub fn finish_animation(&mut self) {
        self.faculties.is_animating = false;
    }

    /// The name of the state that it is in.
    pub fn state(&self) -> &str {
        &self.state
    }

    /// What stopped it, if anything has.
    pub fn error(&self) -> Option<&ScriptError> {
        self.error.as_ref()
    }

    /// Its aimer, if it aimed in its last frame.
    pub fn aimer(&self) -> Option<&Aimer> {
        self.faculties.this_frame.aimed.map(|_| &self.faculties.aimer)
    }

    /// Sends it back to its first state, as after a respawn. Its data is kept.
    pub fn restart(&mut self) {
        self.faculties.is_animating = false;
        self.enter(self.first_state.clone());
    }

    /// `data[key]`, unless that is nil or could not be saved.
    pub fn get(&self, key: &str) -> Option<Value> {
        self.sandbox.export(&self.data().ok()?.raw_get(key).ok()?).ok()
    }

    /// Changes `data[key]`.
    ///
    /// # Errors
    /// The script's data has no such key, or holds another kind of value there. Anything may replace `false`.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), ScriptError> {
        let value = value.into();
        match self.get(key) {
            None => {
                let keys = self.data().map(|data| {
                    let keys = data.pairs::<String, mlua::Value>().flatten();
                    keys.map(|(key, _)| key).collect::<Vec<_>>()
                });
                let mut keys = keys.unwrap_or_default();
                keys.sort();
                Err(self.unplaced(format!("its data has no \"{key}\". It has: {}", keys.join(", "))))
            }
            Some(old) if old != Value::Bool(false) && old.kind() != value.kind() => {
                Err(self.unplaced(format!("{key} must be {}, not {}", old.kind(), value.kind())))
            }
            Some(_) => (self.data().and_then(|data| data.raw_set(key, self.sandbox.import(&value)?)))
                .map_err(|error| self.unplaced(cause_of(&error))),
        }
    }

    pub(crate) fn data(&self) -> mlua::Result<Table> {
        self.table("data")
    }

    fn table(&self, name: &str) -> mlua::Result<Table> {
        match self.sandbox.env.raw_get(name)? {
            mlua::Value::Table(table) => Ok(table),
            _ => Err(refusal(format_args!("{name} must be a table"))),
        }
    }

    pub(crate) fn function_of(&self, state: &str) -> mlua::Result<Function> {
        match self.table("states")?.raw_get(state)? {
            mlua::Value::Function(function) => Ok(function),
            _ => Err(refusal(format_args!("there is no state \"{state}\""))),
        }
    }

    fn state_named(&self, name: &mlua::Value) -> mlua::Result<String> {
        let text = name.as_string().map(mlua::String::to_string_lossy);
        let text =
            text.ok_or_else(|| refusal(format_args!("a {} is not a state's name", name.type_name())))?;
        self.function_of(&text).map(|_| text)
    }

    pub(crate) fn enter(&mut self, state: String) {
        (self.state, self.waiting) = (state, None);
        self.faculties.state_began = self.faculties.clock;
    }

    /// Gives what the state returned, which is nil if it waits.
    fn resume(&mut self, host: &mut Host, seconds: f32) -> mlua::Result<mlua::Value> {
        let sandbox = &self.sandbox;
        let thread = match self.waiting.take() {
            Some(thread) => thread,
            None => sandbox.lua.create_thread(self.function_of(&self.state)?)?,
        };
        sandbox.refill();
        let mut context = Context { host, sandbox, faculties: &mut self.faculties, seconds };
        let returned = sandbox.lua.scope(|scope| {
            let call =
                |_: &mlua::Lua, (number, arguments): (usize, MultiValue)| context.call(number, arguments);
            sandbox.host.raw_set("call", scope.create_function_mut(call)?)?;
            thread.resume(())
        })?;
        self.waiting = (thread.status() == ThreadStatus::Resumable).then_some(thread);
        Ok(returned)
    }

    fn switch(&mut self, returned: mlua::Value) -> mlua::Result<()> {
        if !returned.is_nil() {
            self.enter(self.state_named(&returned)?);
        }
        Ok(())
    }

    fn placed(&self, error: &mlua::Error) -> ScriptError {
        let (line, cause) = self.sandbox.explain(error);
        ScriptError { line: Some(line), ..self.unplaced(cause) }
    }

    pub(crate) fn unplaced(&self, cause: String) -> ScriptError {
        ScriptError { file: self.file.clone(), line: None, cause }
    }
}
