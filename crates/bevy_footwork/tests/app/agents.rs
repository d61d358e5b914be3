use bevy_app::{FixedUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_footwork::footwork::{LinkKind, Meaning, Obstacle, Style};
use bevy_footwork::prelude::*;
use bevy_math::{Quat, Vec3, vec3};
use bevy_time::{Time, TimeUpdateStrategy, Virtual};
use bevy_transform::prelude::*;

use crate::game::{Game, STEPS_A_SECOND, assert_at, greatest};

#[test]
fn jumps_a_gap_and_arrives_once() {
    let mut game = Game::with_gap(2.5);
    let runner = game.runner(1.0, 13.0);
    let track = game.track(runner);
    assert_at(game.place(runner), [13.0, 0.0, 0.0]);
    let apex = 4.5 * 4.5 / (2.0 * 9.81);
    assert!((greatest(&track, |place| place.y) - apex).abs() < 0.1);
    assert!(game.transform(runner).forward().x > 0.9);
    game.play(1.0);
    assert_eq!(game.heard().arrived, [runner]);
    assert!(game.heard().failed.is_empty() && game.heard().lost.is_empty());
    assert_eq!(game.agent(runner).status(), Some(MoveStatus::Done));
}

#[test]
fn says_once_why_a_gap_cannot_be_crossed() {
    let mut game = Game::with_gap(7.0);
    let runner = game.runner(1.0, 17.0);
    game.play(1.0);
    let [failure] = &game.heard().failed[..] else { panic!("{:?}", game.heard()) };
    assert_eq!((failure.entity, failure.status), (runner, MoveStatus::DestUnreachable));
    assert_eq!(failure.command, MoveCommand::To([17.0, 0.0, 0.0].into()));
    assert_eq!(failure.reason.as_ref().unwrap().obstacle, Obstacle::GapTooWide);
    assert_at(game.place(runner), [1.0, 0.0, 0.0]);
    assert!(game.heard().arrived.is_empty());
}

#[test]
fn explains_only_the_first_of_failures_in_a_row() {
    let mut game = Game::with_gap(7.0);
    let runner = game.runner(1.0, 17.0);
    for x in [17.5, 18.0, 3.0, 17.0] {
        game.play(1.0);
        game.agent(runner).move_to([x, 0.0, 0.0]);
    }
    game.play(1.0);
    let explained: Vec<_> = game.heard().failed.iter().map(|failure| failure.reason.is_some()).collect();
    assert_eq!(explained, [true, false, false, true]);
}

#[test]
fn each_profile_has_its_own_map() {
    let mut game = Game::with_gap(2.5);
    let mut heavy = Profile::humanoid();
    heavy.jump_speed = 0.0;
    let walker = game.runner_with(heavy, vec3(1.0, 0.0, 1.5), vec3(13.0, 0.0, 1.5));
    let jumper = game.runner(1.0, 13.0);
    game.track(jumper);
    assert_eq!(game.heard().failed.iter().map(|failure| failure.entity).collect::<Vec<_>>(), [walker]);
}

#[test]
fn an_order_may_be_given_every_frame() {
    for (gap, is_passable) in [(2.5, true), (7.0, false)] {
        let mut game = Game::with_gap(gap);
        let runner = game.spawn((NavPhysics, Transform::from_xyz(1.0, 0.0, 0.0)));
        let order = move |mut agent: Single<&mut NavAgent>| agent.move_to([gap + 10.0, 0.0, 0.0]);
        game.0.add_systems(FixedUpdate, order.before(FootworkSystems::Sense));
        game.play_until(|game| game.heard().arrived.len() + game.heard().failed.len() > 0);
        assert_eq!(game.heard().failed.is_empty(), is_passable);
        assert_at(game.place(runner), [if is_passable { gap + 10.0 } else { 1.0 }, 0.0, 0.0]);
    }
}

#[test]
fn stopping_is_not_arriving_but_being_there_is() {
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, 19.0);
    game.play(1.0);
    game.agent(runner).stop();
    game.play(4.0);
    let place = game.place(runner);
    assert!((4.0..8.0).contains(&place.x) && game.heard().arrived.is_empty(), "{place}");
    game.agent(runner).move_to(place);
    game.step();
    assert_eq!(game.heard().arrived, [runner]);
}

#[test]
fn settings_given_before_there_is_a_map_hold() {
    let mut game = Game::on_floor();
    let (runner, enemy) = (game.runner(1.0, 11.0), game.runner(19.0, 19.0));
    let mut style = Style::player(&Profile::humanoid());
    style.pace = 0.5;
    game.agent(runner).set_style(style);
    game.agent(runner).set_enemy(Some(enemy));
    assert_eq!(game.agent(runner).status(), None);
    let seconds = game.track(runner).len() as f32 / STEPS_A_SECOND as f32;
    assert!((3.7..4.5).contains(&seconds), "9.5 m at 2.5 m/s took {seconds} s");
    let known = game.agent(runner).agent().unwrap().enemy().unwrap();
    assert_eq!(bevy_footwork::entity_of(known.id), Some(enemy));
}

#[test]
fn a_child_moves_and_turns_in_world_space() {
    let mut game = Game::with_gap(2.5);
    let parent = Transform::from_xyz(5.0, 3.0, -7.0)
        .with_rotation(Quat::from_rotation_y(1.0))
        .with_scale(Vec3::splat(2.0));
    let local = parent.compute_affine().inverse().transform_point3(vec3(1.0, 0.01, 0.0));
    let parent = game.spawn(parent);
    let agent = NavAgent::default().going_to([13.0, 0.0, 0.0]);
    let runner = game.spawn((agent, NavPhysics, Transform::from_translation(local), ChildOf(parent)));
    // Several steps in a frame leave the global transform behind.
    game.0.insert_resource(TimeUpdateStrategy::FixedTimesteps(3));
    game.track(runner);
    assert_at(game.place(runner), [13.0, 0.0, 0.0]);
    assert!(game.entity(runner).get::<GlobalTransform>().unwrap().forward().x > 0.9);
}

#[test]
fn the_games_own_controller_jumps_the_gap_in_its_own_schedule() {
    fn control(character: Single<(&NavIntent, &mut NavBody, &mut Transform)>, time: Res<Time>) {
        let ((intent, mut body, mut transform), seconds) = (character.into_inner(), time.delta_secs());
        let mut rise = body.velocity.y - 9.81 * seconds;
        if body.on_ground {
            body.velocity = body.velocity.with_y(0.0).move_towards(intent.wish, 40.0 * seconds);
            rise = if intent.jump { 4.5 } else { -0.1 };
        }
        body.velocity.y = rise;
        transform.translation += body.velocity * seconds;
        let place = &mut transform.translation;
        body.on_ground = (-0.2..=0.0).contains(&place.y) && !(6.3..8.2).contains(&place.x); // it is 0.6 wide
        if body.on_ground {
            (place.y, body.velocity.y) = (0.0, 0.0);
        }
    }
    let mut game = Game::with(FootworkPlugin::in_schedule(Update));
    game.0.add_systems(Update, control.in_set(FootworkSystems::Move));
    game.block([0.0, -1.0, -2.0], [6.0, 0.0, 2.0]);
    game.block([8.5, -1.0, -2.0], [14.5, 0.0, 2.0]);
    let runner =
        game.spawn((NavAgent::default().going_to([13.0, 0.0, 0.0]), Transform::from_xyz(1.0, 0.0, 0.0)));
    assert!(greatest(&game.track(runner), |place| place.y) > 0.9);
    assert_at(game.place(runner), [13.0, 0.0, 0.0]);
}

#[test]
fn a_paused_game_compiles_and_keeps_its_orders() {
    let mut game = Game::with(FootworkPlugin::in_schedule(Update));
    game.0.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.block([0.0, -1.0, -5.0], [20.0, 0.0, 5.0]);
    let runner = game.runner(1.0, 5.0);
    game.play(0.25);
    assert!(game.navigation().nav(&Profile::humanoid()).is_some());
    assert_eq!(game.place(runner), vec3(1.0, 0.0, 0.0));
    game.0.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.track(runner);
    assert!(game.heard().failed.is_empty());
}

#[test]
fn without_a_controller_nothing_moves() {
    let mut game = Game::on_floor();
    let start = Transform::from_xyz(1.0, 0.0, 0.0);
    let runner = game.spawn((NavAgent::default().going_to([19.0, 0.0, 0.0]), start));
    game.play(0.25);
    assert!(game.entity(runner).get::<NavIntent>().unwrap().wish.x > 4.0);
    assert_eq!(*game.transform(runner), start);
}

#[test]
fn lines_show_the_floor_the_jump_and_the_way() {
    let mut game = Game::with_gap(2.5);
    let mut centred = Profile::humanoid();
    for height in [
        &mut centred.bottom,
        &mut centred.top,
        &mut centred.eye,
        &mut centred.crouched_top,
        &mut centred.crouched_eye,
    ] {
        *height -= 0.9;
    }
    assert!(game.navigation().lines(&centred).is_empty());
    let runner = game.runner_with(centred.clone(), vec3(1.0, 0.9, 0.0), vec3(13.0, 0.9, 0.0));
    game.play(0.1);
    let lines = game.navigation().lines(&centred).to_vec();
    let ends = |meaning| -> Vec<Vec3> {
        lines.iter().filter(|line| line.meaning == meaning).map(|line| line.end).collect()
    };
    let floor = ends(Meaning::Area(LinkKind::Walk));
    assert!(floor.len() >= 8 && greatest(&floor, |corner| corner.y.abs()) < 0.05);
    assert!((0.9..1.1).contains(&greatest(&ends(Meaning::Link(LinkKind::Jump)), |place| place.y)));

    let entity = game.entity(runner);
    let way = entity.get::<NavAgent>().unwrap().lines(entity.get().unwrap());
    assert_at(way[0].start, [1.0, 0.0, 0.0]);
    assert!(way.iter().any(|line| line.end.x > 8.5 && line.end.y.abs() < 0.05), "{way:?}");

    game.block([0.0, -1.0, 2.0], [6.0, 0.0, 9.0]);
    game.step();
    assert!(game.navigation().lines(&centred).iter().any(|line| line.end.z > 8.5));
}
