//! Aim, attacks, and the other events for the host.

use footwork::{AimMode, AimTarget, LevelTracer, Skill, ThingId, Weapon};

use super::arguments::{Arguments, read_fields};
use super::{Call, Context, LOOKUP, Reply, SEARCH};
use crate::Event;
use crate::error::refusal;

pub(super) const CALLS: &[Call] = &[
    ("animate", SEARCH, animate),
    ("is_animating", LOOKUP, |cx, _| cx.reply(cx.faculties.is_animating)),
    ("sound", SEARCH, |cx, given| raise(cx, Event::Sound(given.get(1)?))),
    ("print", SEARCH, |cx, given| raise(cx, Event::Print(given.get(1)?))),
    ("set_skill", LOOKUP, set_skill),
    ("aim", SEARCH * 10, aim),
    ("fire", SEARCH * 10, fire),
    ("melee", SEARCH, melee),
];

fn raise(cx: &mut Context, event: Event) -> Reply {
    cx.faculties.events.push(event);
    cx.reply(())
}

fn animate(cx: &mut Context, given: &Arguments) -> Reply {
    cx.faculties.is_animating = true;
    raise(cx, Event::Animation(given.get(1)?))
}

fn set_skill(cx: &mut Context, given: &Arguments) -> Reply {
    let (mut skill, mut mode) = (Skill::default(), "exposed".to_owned());
    given.options(1, |options| {
        read_fields!(options, skill: error, reaction_time, turn_speed);
        options.read("mode", &mut mode)
    })?;
    cx.faculties.aimer.set_mode(match mode.as_str() {
        "exposed" => AimMode::Exposed,
        "elfbot" => AimMode::Elfbot,
        _ => return Err(refusal(format_args!("mode must be exposed or elfbot, not \"{mode}\""))),
    });
    cx.faculties.aimer.set_skill(skill);
    cx.reply(())
}

/// How its shots fly, and their damage.
fn weapon(cx: &Context, given: &Arguments, number: usize) -> mlua::Result<(Weapon, f32)> {
    let (mut weapon, mut damage, own) = (Weapon::hitscan(), 0.0, cx.own_thing());
    weapon.blast_margin = (own.max - own.min).max_element();
    given.options(number, |options| {
        read_fields!(options, weapon: speed, gravity, radius, range, lifetime, height_ratio);
        read_fields!(options, weapon: blast_radius, blast_margin);
        options.read("damage", &mut damage)
    })?;
    Ok((weapon, damage))
}

/// Gives whether to fire now, and the reason if there is no clear shot.
fn aim(cx: &mut Context, given: &Arguments) -> Reply {
    let (id, (weapon, _)): (ThingId, _) = (given.get(1)?, weapon(cx, given, 2)?);
    let (agent, world) = (&*cx.host.agent, cx.host.world);
    let Some(thing) = world.thing(id) else { return cx.reply((false, "there is no such thing")) };
    let (level, muzzle) = (agent.nav().level(), cx.eyes_of(&cx.own_thing()));
    let centre = thing.position + (thing.min + thing.max) * 0.5;
    let mut target = AimTarget::new(id, centre, (thing.max - thing.min) * 0.5);
    target.velocity = thing.velocity;
    let falls = given.get::<Option<bool>>(3)?.is_none();
    target.gravity = if falls { level.gravity().unwrap_or(agent.nav().profile().gravity) } else { 0.0 };

    let tracer = LevelTracer::new(level, &[]).with_things(world);
    let tracer = agent.id().map_or(tracer, |own| tracer.with_shooter(own));
    let aimer = &mut cx.faculties.aimer;
    if !cx.faculties.has_aimed_before {
        aimer.forget_target();
        aimer.set_facing(agent.facing());
    }
    let shot = aimer.aim(&tracer, &weapon, muzzle, &target, cx.seconds);
    cx.faculties.this_frame.aimed = Some(shot.facing);
    cx.reply((shot.fire, shot.outcome.err().map(|why| why.to_string())))
}

fn fire(cx: &mut Context, given: &Arguments) -> Reply {
    let ((weapon, damage), muzzle) = (weapon(cx, given, 1)?, cx.eyes_of(&cx.own_thing()));
    let direction = cx.faculties.this_frame.aimed.unwrap_or(cx.host.agent.facing());
    cx.host.agent.note_attack();
    raise(cx, Event::Fire { weapon, damage, muzzle, direction })
}

fn melee(cx: &mut Context, given: &Arguments) -> Reply {
    cx.host.agent.note_attack();
    raise(cx, Event::Melee { target: given.get(1)?, reach: given.get(2)?, damage: given.get(3)? })
}
