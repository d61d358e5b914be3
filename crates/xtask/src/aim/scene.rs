//! Draws shooters and targets on one level, and judges shots with none of aim's code.

use std::cell::Cell;
use std::f32::consts::TAU;

use fastrand::Rng;
use footwork::{
    AimMode, AimTarget, Aimer, Contents, Impact, Level, LevelTracer, Shot, ShotSweep, ShotTracer, ThingId,
    UpAxis, Vec3, Weapon,
};

/// A Quake III player's box, and its muzzle above that box's centre.
pub const HALF_SIZE: Vec3 = Vec3::new(15.0, 15.0, 28.0);
const MUZZLE_HEIGHT: f32 = 22.0;
pub const TARGET: ThingId = ThingId(1);
const SPOT_TRIES: usize = 2000;
const WIDE_RADIUS: f32 = 4.0;

pub struct Scene<'a> {
    pub level: Level,
    pub rng: Rng,
    /// The centres of players that stand on the floor.
    spots: Vec<Vec3>,
    /// The map's name, if failures are to be listed.
    listed_as: Option<&'a str>,
}

#[derive(Debug, Clone, Copy)]
pub struct Pair {
    pub muzzle: Vec3,
    pub centre: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
}

impl<'a> Scene<'a> {
    /// Finds places to stand by hopping about from the spawn points and items.
    pub fn new(level: Level, map: &'a str, seed: u64, lists_failures: bool) -> Option<Self> {
        let mut scene = Self {
            level,
            rng: Rng::with_seed(seed),
            spots: Vec::new(),
            listed_as: lists_failures.then_some(map),
        };
        let markers = scene.level.markers().map(|marker| marker.position + Vec3::Z * 16.0);
        scene.spots = markers.filter_map(|marker| scene.floor_under(marker)).collect();
        for _ in 0..SPOT_TRIES {
            let start = *scene.rng.choice(&scene.spots)?;
            let (rise, hop) = (Vec3::Z * 64.0 * scene.rng.f32(), scene.heading() * 512.0 * scene.rng.f32());
            let landing = scene.floor_under(scene.advance(scene.advance(start, rise), hop));
            scene.spots.extend(landing);
        }
        Some(scene)
    }

    fn advance(&self, from: Vec3, by: Vec3) -> Vec3 {
        let wall = self.level.trace_box(from, from + by, HALF_SIZE, &[Contents::Solid, Contents::PlayerClip]);
        from + by * wall.map_or(1.0, |wall| wall.fraction * 0.95)
    }

    fn floor_under(&self, from: Vec3) -> Option<Vec3> {
        let solid = [Contents::Solid, Contents::PlayerClip];
        let floor = self.level.trace_box(from, from - Vec3::Z * 256.0, HALF_SIZE, &solid)?;
        (floor.normal.z > 0.7).then_some(floor.position + Vec3::Z * 0.125)
    }

    pub fn heading(&mut self) -> Vec3 {
        let (sine, cosine) = (TAU * self.rng.f32()).sin_cos();
        Vec3::new(cosine, sine, 0.0)
    }

    /// Two places, if they are at a fighting distance. Half the shots are rays and half are cubes.
    pub fn draw(&mut self, farthest: f32) -> Option<Pair> {
        let [shooter, centre] = [(); 2].map(|()| self.spots[self.rng.usize(..self.spots.len())]);
        let radius = if self.rng.bool() { WIDE_RADIUS } else { 0.0 };
        let pair = Pair { muzzle: shooter + Vec3::Z * MUZZLE_HEIGHT, centre, velocity: Vec3::ZERO, radius };
        (64.0..farthest).contains(&shooter.distance(centre)).then_some(pair)
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3, half_size: Vec3) -> bool {
        self.level.trace_box(from, to, half_size, &[Contents::Solid]).is_none()
    }

    /// What a shooter with no memory makes of a pair, and how many traces it takes.
    pub fn aim(&mut self, pair: &Pair, mut weapon: Weapon, mode: AimMode) -> (Shot, u64) {
        weapon.radius = pair.radius;
        let mut target = AimTarget::new(TARGET, pair.centre, HALF_SIZE);
        target.velocity = pair.velocity;
        let mut aimer = Aimer::new(self.rng.u64(..));
        aimer.set_mode(mode);
        let counter = Counter { tracer: LevelTracer::new(&self.level, &[]), traces: Cell::new(0) };
        (aimer.aim(&counter, &weapon, pair.muzzle, &target, 0.0), counter.traces.get())
    }

    pub fn list_failure(&self, what: &str, pair: &Pair, shot: &Shot) {
        if let Some(map) = self.listed_as {
            eprintln!("{map}: {what}: {pair:?}: {:?}", shot.outcome.map_err(|reason| reason.to_string()));
        }
    }
}

impl Pair {
    /// Half the size of the box that the shot's centre must enter.
    pub fn reach(&self) -> Vec3 {
        HALF_SIZE + self.radius
    }

    /// The share of a move, measured from the target's centre, after which the shot touches the target.
    pub fn contact(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let [low, high] = [-self.reach(), self.reach()].map(|face| (face - from) / (to - from));
        let (enter, leave) = (low.min(high).max_element().max(0.0), low.max(high).min_element().min(1.0));
        (enter <= leave).then_some(enter)
    }
}

struct Counter<'a> {
    tracer: LevelTracer<'a>,
    traces: Cell<u64>,
}

impl ShotTracer for Counter<'_> {
    fn up_axis(&self) -> UpAxis {
        self.tracer.up_axis()
    }

    fn trace(&self, sweep: &ShotSweep) -> Option<Impact> {
        self.traces.update(|traces| traces + 1);
        self.tracer.trace(sweep)
    }
}
