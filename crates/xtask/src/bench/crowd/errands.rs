//! Where a crowd starts and goes, and one yardstick for how any side's agents did.

use footwork::{Contents, LinkKind, Nav, Router, TravelFlags, Vec3};
use serde::Deserialize;

pub const FRAME: f32 = 1.0 / 60.0;
pub const WARM_UP_FRAMES: usize = 120;
pub const FRAMES_A_RUN: usize = 60;
/// Each agent has this many goals, and then the same again.
pub const GOALS_EACH: usize = 8;
/// The points of a level that are tried as the middle of its crowd.
const HUBS: usize = 8;

/// dtCrowd can only walk.
pub fn walking() -> TravelFlags {
    TravelFlags::NONE.with(LinkKind::Walk)
}

/// Its points are origins of bodies that stand on the floor.
pub struct Errands {
    pub starts: Vec<Vec3>,
    /// Every agent's first goal, then every agent's second, and so on.
    pub goals: Vec<Vec3>,
}

/// How a crowd stood at the end.
#[derive(Deserialize)]
pub struct Outcome {
    /// The agents whose whole route was yet to be planned.
    pub waiting: usize,
    /// Those that had fallen to where there is no route, or died. None of dtCrowd's can.
    #[serde(default)]
    pub stranded: usize,
    pub arrivals: Vec<usize>,
    pub ends: Vec<[f32; 3]>,
}

impl Errands {
    /// Errands between those of some points on the floor that footwork can walk between, if there are any.
    pub fn among(nav: &Nav, points: &[[f32; 3]], agents: usize) -> Option<Self> {
        let mut router = Router::new(nav);
        let mut spots: Vec<Vec3> = points.iter().filter_map(|&point| stand_at(nav, point.into())).collect();
        let mut reaches = |from: Vec3, to: Vec3| router.travel_time(from, to, walking()).is_some();
        let sample: Vec<Vec3> = spots.iter().copied().take(HUBS).collect();
        let hub =
            *sample.iter().max_by_key(|&&hub| sample.iter().filter(|&&spot| reaches(spot, hub)).count())?;
        spots.retain(|&spot| reaches(spot, hub) && reaches(hub, spot));
        let mut random = fastrand::Rng::with_seed(1);
        (spots.len() > 1).then(|| Self {
            starts: spots.iter().copied().cycle().take(agents).collect(),
            goals: (0..agents * GOALS_EACH).map(|_| spots[random.usize(..spots.len())]).collect(),
        })
    }

    pub fn goal(&self, agent: usize, arrivals: usize) -> Vec3 {
        self.goals[arrivals % GOALS_EACH * self.starts.len() + agent]
    }

    /// The route that the mean agent has put behind it, as a share of what it would have alone at top speed.
    pub fn headway(&self, nav: &Nav, outcome: &Outcome, runs: u16) -> f64 {
        let mut router = Router::new(nav);
        let mut seconds = |from: Vec3, to: Vec3| router.travel_time(from, to, walking()).map(f64::from);
        let mut total = 0.0;
        for (agent, (&arrivals, &end)) in outcome.arrivals.iter().zip(&outcome.ends).enumerate() {
            let mut from = self.starts[agent];
            for leg in 0..arrivals {
                total += seconds(from, self.goal(agent, leg)).unwrap_or(0.0);
                from = self.goal(agent, leg);
            }
            let goal = self.goal(agent, arrivals);
            total += seconds(from, goal).zip(seconds(end.into(), goal)).map_or(0.0, |(all, left)| all - left);
        }
        let frames = WARM_UP_FRAMES + FRAMES_A_RUN * usize::from(runs);
        total / (self.starts.len() * frames) as f64 / f64::from(FRAME)
    }
}

impl Outcome {
    /// How deep the mean agent is in the one nearest to it, as a share of its width. Both are taken as cylinders.
    pub fn overlap(&self, nav: &Nav) -> f64 {
        let (width, height) = (nav.profile().half_width * 2.0, nav.profile().top - nav.profile().bottom);
        let depths = self.ends.iter().enumerate().map(|(agent, &own)| {
            let others = self.ends.iter().enumerate().filter(|other| other.0 != agent);
            let offsets = others.map(|(_, &other)| Vec3::from(other) - Vec3::from(own));
            let level = offsets.filter(|offset| offset.z.abs() < height * 0.5);
            1.0 - f64::from(level.map(|offset| offset.truncate().length()).fold(width, f32::min) / width)
        });
        depths.sum::<f64>() / self.ends.len() as f64
    }
}

/// The origin of a body that stands at a point of the peer's navmesh, which only roughly follows the floor.
fn stand_at(nav: &Nav, point: Vec3) -> Option<Vec3> {
    let (profile, height) = (nav.profile(), nav.profile().top - nav.profile().bottom);
    let half = Vec3::new(profile.half_width, profile.half_width, height * 0.5);
    let (middle, slack) = (point + Vec3::Z * half.z, Vec3::Z * profile.step_height);
    let hit = nav.level().trace_box(
        middle + slack,
        middle - slack,
        half,
        &[Contents::Solid, Contents::PlayerClip],
    )?;
    let origin = hit.position + Vec3::Z * (0.125 - half.z - profile.bottom);
    let on_map = nav.push_into_area(nav.area_at(origin)?, origin)?;
    (hit.normal.z > 0.0 && (on_map - origin).truncate().length() < 0.1).then_some(origin)
}
