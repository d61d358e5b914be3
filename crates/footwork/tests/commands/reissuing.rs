//! Scripts that give their command again and again.

use footwork::{MoveCommand, MoveStatus, Physics, Vec3};

use crate::stage::*;

/// How many frames apart the command is given, and how far its goal wobbles.
const HABITS: [(usize, f32); 4] = [(1, 0.0), (10, 0.0), (1, 4.0), (10, 4.0)];

fn reissue(game: &mut Game, (period, wobble): (usize, f32), command: fn(Vec3) -> MoveCommand) {
    if game.frames.len().is_multiple_of(period) {
        assert!(game.order(command(EAST + Vec3::X * wobble * (game.seconds * 7.0).sin())));
    }
}

fn to(point: Vec3) -> MoveCommand {
    MoveCommand::To(point.into())
}

#[test]
fn a_detour_takes_as_long_as_with_one_command() {
    for nav in both(&two_doorways()) {
        let mut start = Game::new(&nav, WEST);
        start.world.set_thing(OTHER, crate_at(0.0, DOORWAYS[0]));
        assert!(start.move_to(EAST));
        let mut once = start.clone();
        once.finish();
        for habit in HABITS {
            let mut game = start.clone();
            assert_eq!(
                game.finish_despite(|game| if !game.agent.flags().done {
                    reissue(game, habit, to)
                }),
                MoveStatus::Done
            );
            assert_near(game.seconds, once.seconds, 0.1);
        }
    }
}

#[test]
fn a_blocker_stays_named_and_the_blocked_timer_runs_on() {
    let nav = corridor().nav();
    for command in [to, MoveCommand::Direct] {
        for habit in HABITS {
            let mut game = Game::new(&nav, WEST);
            game.world.set_thing(OTHER, crate_at(0.0, 100.0));
            game.put_enemy(on(550.0, 100.0, 0.0));
            game.restyle(|style| style.blocked_radius = Some(10.0));
            for frame in 0..400 {
                reissue(&mut game, habit, command);
                if frame > 200 {
                    assert_eq!(
                        (game.agent.status(), game.agent.blocker()),
                        (MoveStatus::BlockedByObject, Some(OTHER))
                    );
                    assert!(game.agent.flags().blocked, "{habit:?}");
                }
                game.step();
            }
        }
    }
}

#[test]
fn a_wall_that_the_map_lacks_is_still_noticed() {
    let (nav, mut walled) = (corridor().nav(), corridor());
    walled.block([-16, 16], [68, 132], [0, 96]);
    let physics = Physics::new(&walled.build().unwrap(), nav.profile()).unwrap();
    let noticed_after = |habit| {
        let mut game = Game { physics: physics.clone(), ..Game::new(&nav, WEST) };
        while game.agent.status() != MoveStatus::BlockedByWall {
            assert!(game.seconds < 3.0, "{habit:?}");
            reissue(&mut game, habit, to);
            game.step();
        }
        game.seconds
    };
    for habit in HABITS {
        assert_near(noticed_after(habit), noticed_after((usize::MAX, 0.0)), 0.05);
    }
}

#[test]
fn a_slide_keeps_its_clock() {
    let nav = hall().nav();
    for habit in HABITS {
        let mut game = Game::new(&nav, WEST);
        assert!(game.order(MoveCommand::Slide(EAST, 2.0)));
        game.finish_despite(|game| {
            if !game.agent.flags().done {
                reissue(game, habit, |point| MoveCommand::Slide(point, 2.0));
            }
        });
        assert_near(game.seconds, 2.0, FRAME * 1.5);
        game.assert_at(EAST);
    }
}

#[test]
fn chasing_and_wandering_go_as_with_one_command() {
    for nav in both(&two_doorways()) {
        for command in [MoveCommand::ToEnemy, MoveCommand::ToThing(ENEMY), MoveCommand::Wander] {
            let [once, often] = [usize::MAX, 1].map(|period| {
                let mut game = Game::new(&nav, WEST);
                game.put_enemy(on(400.0, 400.0, 0.0));
                for frame in 0..120 {
                    assert!(frame % period != 0 || game.order(command));
                    game.step();
                }
                game.frames
            });
            assert!(once == often, "{command:?}");
        }
    }
}
