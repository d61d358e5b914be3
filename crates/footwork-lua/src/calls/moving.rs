//! Move commands, how they stand, and the agent's style.

use footwork::{Goal, LinkKind, MoveCommand, TravelFlags, Vec3};
use mlua::Table;

use super::arguments::{Arguments, read_fields};
use super::{Call, Context, LOOKUP, Reply, SEARCH, number_of};
use crate::error::refusal;

/// A search for a place traces from every area that it passes.
const PLACE_SEARCH: u32 = SEARCH * 20;

pub(super) const CALLS: &[Call] = &[
    ("move_to", SEARCH, |cx, given| command(cx, MoveCommand::To(goal(given)?))),
    ("move_to_enemy", SEARCH, |cx, _| command(cx, MoveCommand::ToEnemy)),
    ("move_to_enemy_height", SEARCH, |cx, _| command(cx, MoveCommand::ToEnemyHeight)),
    ("move_to_thing", SEARCH, |cx, given| command(cx, MoveCommand::ToThing(given.get(1)?))),
    ("move_out_of_range", PLACE_SEARCH, |cx, given| {
        command(cx, MoveCommand::OutOfRange(given.get(1)?, given.get(2)?))
    }),
    ("move_to_attack_position", PLACE_SEARCH, |cx, given| {
        command(cx, MoveCommand::ToAttackPosition(given.get(1)?))
    }),
    ("move_to_cover", PLACE_SEARCH, |cx, given| command(cx, MoveCommand::ToCover(given.get(1)?))),
    ("move_direct", SEARCH, |cx, given| command(cx, MoveCommand::Direct(given.get(1)?))),
    ("slide_to", SEARCH, |cx, given| command(cx, MoveCommand::Slide(given.get(1)?, given.get(2)?))),
    ("wander", SEARCH, |cx, _| command(cx, MoveCommand::Wander)),
    ("face", SEARCH, |cx, given| command(cx, MoveCommand::Face(given.get(1)?))),
    ("face_enemy", SEARCH, |cx, _| command(cx, MoveCommand::FaceEnemy)),
    ("stop", LOOKUP, stop),
    ("status", LOOKUP, |cx, _| cx.reply(cx.host.agent.status().name())),
    ("flags", LOOKUP, flags),
    ("blocker", LOOKUP, |cx, _| cx.reply(cx.host.agent.blocker().map(number_of))),
    ("destination", LOOKUP, |cx, _| cx.reply(cx.point(cx.host.agent.destination())?)),
    ("why_unreachable", PLACE_SEARCH, why_unreachable),
    ("travel_time", SEARCH, travel_time),
    ("kick", SEARCH, kick),
    ("set_style", LOOKUP, set_style),
];

/// A point, or a table with a position and a half size, such as an item.
fn goal(given: &Arguments) -> mlua::Result<Goal> {
    let as_item = |table: Table| Some((table.raw_get("position").ok()?, table.raw_get("half_size").ok()?));
    match given.get(1).ok().and_then(as_item) {
        Some((centre @ mlua::Value::Table(_), half_size)) => {
            Ok(Goal::item(Arguments([centre].into_iter().collect()).get::<Vec3>(1)?, half_size))
        }
        _ => given.get(1).map(Goal::Point),
    }
}

fn command(cx: &mut Context, command: MoveCommand) -> Reply {
    let host = &mut *cx.host;
    let has_started = host.agent.command(host.router, host.world, host.body, command);
    cx.reply(has_started)
}

fn stop(cx: &mut Context, _: &Arguments) -> Reply {
    cx.host.agent.stop();
    cx.reply(())
}

fn flags(cx: &mut Context, _: &Arguments) -> Reply {
    let flags = cx.host.agent.flags();
    cx.reply(cx.sandbox.lua.create_table_from([
        ("done", flags.done),
        ("unreachable", flags.unreachable),
        ("forward", flags.forward),
        ("blocked", flags.blocked),
        ("hit_enemy", flags.hit_enemy),
        ("obstacle_in_path", flags.obstacle_in_path),
    ])?)
}

fn why_unreachable(cx: &mut Context, _: &Arguments) -> Reply {
    let host = &mut *cx.host;
    let why = host.agent.why_unreachable(host.router, host.world, host.body);
    cx.reply(why.map(|why| why.to_string()))
}

fn travel_time(cx: &mut Context, given: &Arguments) -> Reply {
    let from = given.get::<Option<Vec3>>(2)?.unwrap_or(cx.host.body.position);
    let seconds = cx.host.router.travel_time(from, goal(given)?, cx.host.agent.style().travel);
    cx.reply(seconds)
}

fn kick(cx: &mut Context, given: &Arguments) -> Reply {
    cx.host.agent.kick_obstacles(cx.host.world, cx.host.body, given.get(1)?, given.get(2)?);
    cx.reply(())
}

fn set_style(cx: &mut Context, given: &Arguments) -> Reply {
    let (mut style, mut travel) = (cx.host.agent.style(), None::<Table>);
    given.options(1, |options| {
        read_fields!(options, style: pace, turn_rate, strafes, zigzags, avoids, velocity_driven);
        read_fields!(options, style: blocked_radius, kick_force, hover_height, field_of_view);
        options.read("travel", &mut travel)
    })?;
    if let Some(names) = travel {
        style.travel = TravelFlags::NONE;
        for name in names.sequence_values::<String>() {
            cx.sandbox.meter.charge(LOOKUP)?;
            style.travel = style.travel.with(name?.parse::<LinkKind>().map_err(refusal)?);
        }
    }
    cx.host.agent.set_style(style);
    cx.reply(())
}
