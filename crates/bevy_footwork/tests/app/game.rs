//! A headless game whose clock stands still while the level compiles, so that no test depends on the machine's speed.

use std::time::Duration;

use bevy_app::{App, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_footwork::footwork::TravelFlags;
use bevy_footwork::prelude::*;
use bevy_math::{Vec3, vec3};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

pub const STEPS_A_SECOND: usize = 64;

#[derive(Resource, Default, Debug)]
pub struct Heard {
    pub arrived: Vec<Entity>,
    pub failed: Vec<MoveFailed>,
    pub lost: Vec<RouteLost>,
    pub compile_failures: Vec<CompileFailed>,
}

pub struct Game(pub App);

impl Game {
    pub fn new() -> Self {
        Self::with(FootworkPlugin::default())
    }

    pub fn with(plugin: FootworkPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, TransformPlugin, plugin))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Heard>()
            .add_observer(|on: On<Arrived>, mut heard: ResMut<Heard>| heard.arrived.push(on.entity))
            .add_observer(|on: On<MoveFailed>, mut heard: ResMut<Heard>| {
                heard.failed.push(on.event().clone())
            })
            .add_observer(|on: On<RouteLost>, mut heard: ResMut<Heard>| heard.lost.push(on.event().clone()))
            .add_observer(|on: On<CompileFailed>, mut heard: ResMut<Heard>| {
                heard.compile_failures.push(on.event().clone());
            });
        Self(app)
    }

    /// A floor from 0 to 20 along X, and from -5 to 5 along Z.
    pub fn on_floor() -> Self {
        let mut game = Self::new();
        game.block([0.0, -1.0, -5.0], [20.0, 0.0, 5.0]);
        game
    }

    /// Two floors 4 wide, from 0 to 6 along X and for 6 more after a gap.
    pub fn with_gap(gap: f32) -> Self {
        let mut game = Self::new();
        game.block([0.0, -1.0, -2.0], [6.0, 0.0, 2.0]);
        game.block([6.0 + gap, -1.0, -2.0], [12.0 + gap, 0.0, 2.0]);
        game
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    pub fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> Entity {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        self.spawn((NavGeometry::cuboid(max - min), Transform::from_translation(min.midpoint(max))))
    }

    /// A humanoid that goes along the X axis.
    pub fn runner(&mut self, from: f32, to: f32) -> Entity {
        self.runner_with(Profile::humanoid(), vec3(from, 0.0, 0.0), vec3(to, 0.0, 0.0))
    }

    pub fn runner_with(&mut self, profile: Profile, from: Vec3, to: Vec3) -> Entity {
        self.spawn((NavAgent::new(profile).going_to(to), NavPhysics, Transform::from_translation(from)))
    }

    pub fn agent(&mut self, entity: Entity) -> Mut<'_, NavAgent> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.0.world().get::<GlobalTransform>(entity).unwrap().translation()
    }

    pub fn navigation(&mut self) -> Mut<'_, Navigation> {
        self.0.world_mut().resource_mut()
    }

    pub fn heard(&self) -> &Heard {
        self.0.world().resource()
    }

    /// One frame, and all the compiling that it leads to.
    pub fn step(&mut self) {
        self.0.update();
        while self.navigation().is_compiling() {
            std::thread::sleep(Duration::from_millis(1));
            self.0.world_mut().run_schedule(PostUpdate);
        }
    }

    pub fn play(&mut self, seconds: f32) {
        (0..(seconds * STEPS_A_SECOND as f32) as usize).for_each(|_| self.step());
    }

    #[track_caller]
    pub fn play_until(&mut self, mut is_over: impl FnMut(&mut Self) -> bool) {
        for _ in 0..30 * STEPS_A_SECOND {
            self.step();
            if is_over(self) {
                return;
            }
        }
        panic!("it did not happen in 30 s of play: {:?}", self.heard());
    }

    /// Every place that an agent passes until it next arrives.
    #[track_caller]
    pub fn track(&mut self, agent: Entity) -> Vec<Vec3> {
        let arrivals = |game: &Self| game.heard().arrived.iter().filter(|&&other| other == agent).count();
        let (before, mut track) = (arrivals(self), Vec::new());
        self.play_until(|game| {
            track.push(game.place(agent));
            arrivals(game) > before
        });
        track
    }

    /// The humanoid's travel time between two places on the X axis, once the level is compiled.
    pub fn seconds(&mut self, from: f32, to: f32) -> Option<f32> {
        self.navigation().keep_compiled(&Profile::humanoid());
        self.step();
        let mut navigation = self.navigation();
        let route = navigation.router(&Profile::humanoid())?.route(
            [from, 0.0, 0.0],
            [to, 0.0, 0.0],
            TravelFlags::ALL,
        );
        route.ok().map(|route| route.seconds)
    }
}

/// A point is reached within half a metre on each level axis.
#[track_caller]
pub fn assert_at(place: Vec3, goal: [f32; 3]) {
    assert!(place.abs_diff_eq(goal.into(), 0.51), "{place} is not at {goal:?}");
}

pub fn greatest(track: &[Vec3], measure: impl Fn(Vec3) -> f32) -> f32 {
    track.iter().copied().map(measure).fold(f32::MIN, f32::max)
}
