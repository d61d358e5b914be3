use std::sync::LazyLock;

use footwork::{Body, Level, Nav, Profile, Sim, ThingId, Vec3};
use footwork_lua::{Event, SHIPPED, Script, ScriptError, Stage, Value};

pub const FRAME: f32 = 1.0 / 60.0;

/// Floor from -1500 to 1500, a screen along y = 300 from x = -600 to 600, and a plinth too high to climb at
/// (0, -400).
pub static YARD: LazyLock<Nav> = LazyLock::new(|| {
    let mut level = Level::builder();
    level.add_box([-1500.0, -1500.0, -16.0], [1500.0, 1500.0, 0.0]);
    level.add_box([-600.0, 300.0, 0.0], [600.0, 316.0, 200.0]);
    level.add_box([-32.0, -432.0, 0.0], [32.0, -368.0, 160.0]);
    Nav::compile(&level.build().unwrap(), &Profile::quake3()).unwrap()
});

pub const PLINTH: Vec3 = Vec3::new(0.0, -400.0, 184.25);

pub fn at(x: i16, y: i16) -> Vec3 {
    Vec3::new(x.into(), y.into(), 24.25)
}

pub fn shipped(name: &str, nav: &Nav, seed: u64) -> Script {
    let (_, source) = SHIPPED.iter().find(|script| script.0 == name).unwrap();
    Script::new(name, source, nav, seed).unwrap()
}

/// A stage with one scripted actor, the hero.
pub struct Play {
    pub stage: Stage,
    pub hero: ThingId,
    pub events: Vec<Event>,
}

impl Play {
    pub fn new(script: Script, position: Vec3) -> Self {
        let mut sim = Sim::new(YARD.level());
        let hero = sim.add(&YARD, Body::at(position));
        sim.actor_mut(hero).unwrap().team = 1;
        let mut stage = Stage::new(sim);
        stage.set_script(hero, script);
        Self { stage, hero, events: Vec::new() }
    }

    pub fn of(source: &str) -> Self {
        Self::new(Script::new("test.lua", source, &YARD, 1).unwrap(), at(0, 0))
    }

    /// A script whose one state has this body, from line 2.
    pub fn of_state(body: &str) -> Self {
        Self::of(&format!("function states.only()\n{body}\nwait(math.huge) end return 'only'"))
    }

    pub fn sim(&mut self) -> &mut Sim {
        self.stage.sim_mut()
    }

    pub fn script(&mut self) -> &mut Script {
        self.stage.script_mut(self.hero).unwrap()
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.script().set(key, value).unwrap();
    }

    pub fn add(&mut self, position: Vec3, team: u32) -> ThingId {
        let id = self.sim().add(&YARD, Body::at(position));
        self.sim().actor_mut(id).unwrap().team = team;
        id
    }

    pub fn put(&mut self, id: ThingId, position: Vec3) {
        self.sim().actor_mut(id).unwrap().body.position = position;
    }

    pub fn body(&self, id: ThingId) -> Body {
        self.stage.sim().actor(id).unwrap().body
    }

    #[track_caller]
    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME).round() as u32 {
            self.stage.step(FRAME);
            let script = self.stage.script(self.hero).unwrap();
            assert_eq!(script.error(), None);
            self.events.extend_from_slice(script.events());
        }
    }

    pub fn failure(&mut self) -> ScriptError {
        self.stage.step(FRAME);
        self.script().error().expect("it should have failed").clone()
    }

    /// The next states that the hero enters must be these. Gives the seconds that they took.
    #[track_caller]
    pub fn goes(&mut self, states: &[&str]) -> f32 {
        let start = self.sim().seconds();
        for expected in states {
            let before = self.script().state().to_owned();
            while self.script().state() == before {
                assert!(self.sim().seconds() < start + 20.0, "it stays in {before}, short of {expected}");
                self.run(FRAME);
            }
            assert_eq!(self.script().state(), *expected, "after {before}");
        }
        (self.sim().seconds() - start) as f32
    }

    pub fn printed(&self) -> Vec<&str> {
        let lines = self.events.iter().filter_map(|event| match event {
            Event::Print(line) => Some(line.as_str()),
            _ => None,
        });
        lines.collect()
    }

    pub fn has_played(&self, animation: &str) -> bool {
        self.events.contains(&Event::Animation(animation.to_owned()))
    }
}
