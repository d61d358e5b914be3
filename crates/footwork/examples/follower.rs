//! The follower of `footwork-lua`'s scripts, in plain Rust: it looks about until it sees an enemy, and then steers
//! after it. Run it with `cargo run -p footwork --example follower`.

use footwork::{Body, Error, Level, Nav, Profile, Sim, SteerOptions, Steering, ThingId};

const FRAME: f32 = 1.0 / 60.0;
const TIC: f32 = 1.0 / 35.0;

enum State {
    Look { seconds_to_next: f32 },
    Follow(ThingId),
}

struct Follower {
    id: ThingId,
    state: State,
    steering: Steering,
}

impl Follower {
    fn think(&mut self, sim: &mut Sim) {
        let Some((actor, router, world)) = sim.parts(self.id) else { return };
        match &mut self.state {
            State::Look { seconds_to_next } if *seconds_to_next > 0.0 => *seconds_to_next -= FRAME,
            State::Look { .. } => {
                let mut others = world.things().map(|(id, _)| id).filter(|&id| id != self.id);
                let seen = others.find(|&id| actor.agent.can_see(router, world, &actor.body, id));
                self.state = seen.map_or(State::Look { seconds_to_next: 10.0 * TIC }, State::Follow);
            }
            State::Follow(enemy) => {
                let Some(enemy) = world.thing(*enemy) else {
                    self.state = State::Look { seconds_to_next: 0.0 };
                    return;
                };
                let mut options = SteerOptions::default();
                (options.speed, options.detour_factor) = (Some(10.0 / (2.0 * TIC)), 0.5);
                let collision = actor.agent.nav().physics().collision(world, Some(self.id));
                actor.intent =
                    self.steering.move_towards(&actor.body, enemy.position, &options, collision, FRAME);
            }
        }
    }
}

fn main() -> Result<(), Error> {
    let mut level = Level::builder();
    level.add_box([-1024.0, -1024.0, -16.0], [1024.0, 1024.0, 0.0]);
    level.add_box([192.0, -128.0, 0.0], [224.0, 128.0, 128.0]);
    let level = level.build()?;
    let profile = Profile::from_toml("base = 'doom'\nhalf_width = 30")?;

    let mut sim = Sim::new(&level);
    let player = sim.add(&Nav::compile(&level, &Profile::quake3())?, Body::at([400.0, 0.0, 24.0]));
    // Steering needs no compiled map.
    let id = sim.add(&Nav::without_areas(&level, &profile)?, Body::at([0.0, 0.0, 0.0]));
    let steering = Steering::new(&profile, level.up_axis(), 1)?;
    let mut follower = Follower { id, state: State::Look { seconds_to_next: 0.0 }, steering };

    sim.move_to(player, [700.0, 800.0, 24.0]);
    for second in 1..=8 {
        for _ in 0..60 {
            sim.decide(FRAME);
            follower.think(&mut sim);
            sim.perform(FRAME);
        }
        let [quarry, own] = [player, id].map(|id| sim.actors()[id.0 as usize].body.position);
        println!("{second} s: the follower is at {own:.0}, {:.0} from the player", own.distance(quarry));
    }
    Ok(())
}
