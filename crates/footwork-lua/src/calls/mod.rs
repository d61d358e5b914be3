//! The functions that scripts call, one module a subject.

mod acting;
mod arguments;
mod moving;
mod sensing;
mod steering;

use footwork::{Thing, ThingId, UpAxis, Vec3};
use mlua::{IntoLuaMulti, MultiValue};

use crate::Host;
use crate::error::{cause_of, refusal};
use crate::faculties::Faculties;
use crate::sandbox::Sandbox;
use arguments::Arguments;

/// What a call takes from the instruction budget: one that looks something up, and one that traces or routes.
const LOOKUP: u32 = 20;
const SEARCH: u32 = 500;

type Reply = mlua::Result<MultiValue>;

/// A function's name, cost and body.
type Call = (&'static str, u32, fn(&mut Context, &Arguments) -> Reply);

fn all() -> impl Iterator<Item = &'static Call> {
    [moving::CALLS, steering::CALLS, sensing::CALLS, acting::CALLS].into_iter().flatten()
}

pub(crate) fn names() -> Vec<&'static str> {
    all().map(|call| call.0).collect()
}

/// All that a call can reach.
pub(crate) struct Context<'a, 'host> {
    pub host: &'a mut Host<'host>,
    pub sandbox: &'a Sandbox,
    pub faculties: &'a mut Faculties,
    pub seconds: f32,
}

impl Context<'_, '_> {
    /// `number` counts through [`names`] from 1.
    pub fn call(&mut self, number: usize, arguments: MultiValue) -> Reply {
        let (name, cost, body) = all().nth(number - 1).ok_or_else(|| refusal("there is no such function"))?;
        self.sandbox.meter.charge(*cost)?;
        body(self, &Arguments(arguments))
            .map_err(|error| refusal(format_args!("{name}: {}", cause_of(&error))))
    }

    fn reply(&self, values: impl IntoLuaMulti) -> Reply {
        values.into_lua_multi(&self.sandbox.lua)
    }

    fn point(&self, point: impl Into<Option<Vec3>>) -> mlua::Result<mlua::Value> {
        point.into().map_or(Ok(mlua::Nil), |point| self.sandbox.point(point.to_array().map(f64::from)))
    }

    fn own_thing(&self) -> Thing {
        let mut thing = self.host.agent.thing(self.host.body);
        thing.team = self.host.agent.id().and_then(|id| self.host.world.thing(id)).map_or(0, |own| own.team);
        thing
    }

    fn up(&self) -> Vec3 {
        if self.host.agent.nav().level().up_axis() == UpAxis::Y { Vec3::Y } else { Vec3::Z }
    }

    fn eyes_of(&self, thing: &Thing) -> Vec3 {
        thing.position + self.up() * thing.eye
    }
}

/// Lua's integers are signed, and a game may use all 64 bits of an id.
fn number_of(id: ThingId) -> i64 {
    id.0.cast_signed()
}
