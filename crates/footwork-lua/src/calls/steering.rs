//! Steering without a route. Each call moves the body for one frame.

use footwork::{SteerOptions, Vec3};

use super::arguments::{Arguments, read_fields};
use super::{Call, Context, LOOKUP, Reply, SEARCH};

pub(super) const CALLS: &[Call] = &[
    ("steer_towards", SEARCH, |cx, given| steer(cx, Errand::Towards(given.get(1)?), &options(given, 2)?)),
    ("steer_away", SEARCH, |cx, given| steer(cx, Errand::Away(given.get(1)?), &options(given, 2)?)),
    ("steer_wander", SEARCH, |cx, given| steer(cx, Errand::Wander, &options(given, 1)?)),
    ("steer_waypoint", LOOKUP, |cx, _| cx.reply(cx.point(cx.faculties.steering.waypoint())?)),
];

enum Errand {
    Towards(Vec3),
    Away(Vec3),
    Wander,
}

fn options(given: &Arguments, number: usize) -> mlua::Result<SteerOptions> {
    let mut steer = SteerOptions::default();
    given.options(number, |options| {
        read_fields!(options, steer: speed, float_speed, melee_range, detour_factor, angle_limit, pitch_limit);
        read_fields!(options, steer: dont_move, no_direction_turn, no_random_turn, stop_if_blocked, no_line_use);
        read_fields!(options, steer: zigzag, stay_on_material, chase_goal, leader);
        read_fields!(options, steer: flee_straight, hide, keep_off_walls);
        Ok(())
    })?;
    Ok(steer)
}

fn steer(cx: &mut Context, errand: Errand, options: &SteerOptions) -> Reply {
    let (agent, body, steering) = (&mut *cx.host.agent, cx.host.body, &mut cx.faculties.steering);
    // Turning it ends a detour, so it is turned only as it takes over from the agent.
    if !cx.faculties.has_steered_before {
        steering.face(agent.facing());
    }
    let collision = agent.nav().physics().collision(cx.host.world, agent.id());
    let intent = match errand {
        Errand::Towards(target) => steering.move_towards(body, target, options, collision, cx.seconds),
        Errand::Away(threat) => steering.move_away(body, threat, options, collision, cx.seconds),
        Errand::Wander => steering.wander(body, options, collision, cx.seconds),
    };
    agent.stop();
    agent.set_facing(intent.facing);
    cx.faculties.this_frame.steered = Some(intent);
    cx.reply(!cx.faculties.steering.is_blocked())
}
