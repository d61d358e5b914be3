//! What a script can learn of itself, of other things and of its enemy.

use footwork::{Thing, ThingId, ThingKind, Vec3};

use super::arguments::Arguments;
use super::{Call, Context, LOOKUP, Reply, SEARCH, number_of};

pub(super) const CALLS: &[Call] = &[
    ("time", LOOKUP, |cx, _| cx.reply(cx.faculties.clock)),
    ("state_time", LOOKUP, |cx, _| cx.reply(cx.faculties.clock - cx.faculties.state_began)),
    ("random", LOOKUP, random),
    ("position", LOOKUP, |cx, _| cx.reply(cx.point(cx.host.body.position)?)),
    ("facing", LOOKUP, |cx, _| cx.reply(cx.point(cx.host.agent.facing())?)),
    ("health", LOOKUP, |cx, _| cx.reply(cx.host.body.health)),
    ("run_speed", LOOKUP, |cx, _| {
        cx.reply(cx.host.agent.nav().profile().run_speed * cx.host.agent.style().pace)
    }),
    ("thing", LOOKUP, thing),
    ("items", LOOKUP, items),
    ("turn_between", LOOKUP, turn_between),
    ("can_see", SEARCH, can_see),
    ("find_enemy", SEARCH, find_enemy),
    ("set_enemy", LOOKUP, set_enemy),
    ("enemy", LOOKUP, enemy),
];

fn random(cx: &mut Context, _: &Arguments) -> Reply {
    let number = cx.faculties.draw();
    cx.reply(number)
}

fn gap(a: &Thing, b: &Thing) -> f32 {
    let apart = b.position - a.position;
    (apart + b.min - a.max).max(a.min - b.max - apart).max(Vec3::ZERO).length()
}

fn thing(cx: &mut Context, given: &Arguments) -> Reply {
    let Some(thing) = given.get::<Option<ThingId>>(1)?.and_then(|id| cx.host.world.thing(id)) else {
        return cx.reply(mlua::Nil);
    };
    let table = cx.sandbox.lua.create_table()?;
    table.raw_set("kind", if thing.kind == ThingKind::Actor { "actor" } else { "prop" })?;
    table.raw_set("position", cx.point(thing.position)?)?;
    table.raw_set("velocity", cx.point(thing.velocity)?)?;
    table.raw_set("eyes", cx.point(cx.eyes_of(thing))?)?;
    table.raw_set("team", thing.team)?;
    table.raw_set("gap", gap(&cx.own_thing(), thing))?;
    cx.reply(table)
}

fn items(cx: &mut Context, _: &Arguments) -> Reply {
    let list = cx.sandbox.lua.create_table()?;
    for item in cx.host.items.iter().filter(|item| item.seconds_left <= 0.0) {
        cx.sandbox.meter.charge(LOOKUP)?;
        let table = cx.sandbox.lua.create_table()?;
        table.raw_set("name", item.name.as_str())?;
        table.raw_set("position", cx.point(item.position)?)?;
        table.raw_set("half_size", item.half_size)?;
        table.raw_set("health", item.health)?;
        list.raw_push(table)?;
    }
    cx.reply(list)
}

/// The degrees between two directions, as seen from above.
fn turn_between(cx: &mut Context, given: &Arguments) -> Reply {
    let [a, b] = [given.get::<Vec3>(1)?, given.get(2)?].map(|way| way.reject_from_normalized(cx.up()));
    cx.reply(libm::atan2f(a.cross(b).length(), a.dot(b)).to_degrees())
}

fn can_see(cx: &mut Context, given: &Arguments) -> Reply {
    let host = &mut *cx.host;
    let is_seen = host.agent.can_see(host.router, host.world, host.body, given.get(1)?);
    cx.reply(is_seen)
}

/// The nearest actor in sight that is no ally.
fn find_enemy(cx: &mut Context, _: &Arguments) -> Reply {
    let (own, host) = (cx.own_thing(), &mut *cx.host);
    let mut nearest = (None, f32::INFINITY);
    for (id, thing) in host.world.things() {
        let is_ally = Some(id) == host.agent.id() || own.team != 0 && thing.team == own.team;
        let distance = thing.position.distance(own.position);
        if thing.kind == ThingKind::Actor
            && !is_ally
            && distance < nearest.1
            && host.agent.can_see(host.router, host.world, host.body, id)
        {
            nearest = (Some(id), distance);
        }
    }
    cx.reply(nearest.0.map(number_of))
}

fn set_enemy(cx: &mut Context, given: &Arguments) -> Reply {
    cx.host.agent.set_enemy(given.get(1)?);
    cx.reply(())
}

/// Nil once the enemy has left the world.
fn enemy(cx: &mut Context, _: &Arguments) -> Reply {
    let Some(enemy) = cx.host.agent.enemy().filter(|enemy| cx.host.world.thing(enemy.id).is_some()) else {
        return cx.reply(mlua::Nil);
    };
    let table = cx.sandbox.lua.create_table()?;
    table.raw_set("id", number_of(enemy.id))?;
    table.raw_set("visible", enemy.visible)?;
    table.raw_set("last_seen", cx.point(enemy.last_seen)?)?;
    table.raw_set("last_reachable", cx.point(enemy.last_reachable)?)?;
    table.raw_set("seconds_unseen", enemy.seconds_unseen)?;
    cx.reply(table)
}
