//! Tries single shots from one muzzle at one target, and keeps the record of them.

use glam::Vec3;

use super::forecast::Forecast;
use super::intercept::{boundary, flight_time};
use super::projectile::{launch, path_end};
use super::tracer::unit_up;
use super::trajectory::{Flight, Trajectory};
use super::view::View;
use super::{AimTarget, Impact, NoShot, ShotKind, ShotTracer, TestedShot, Weapon};

/// More than any one call tries.
const MOST_TESTED: usize = 384;

/// A path, and the time at which it gets to where it was aimed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Launch {
    pub path: Trajectory,
    pub time: f32,
}

/// A shot that does its job.
#[derive(Debug, Clone, Copy)]
pub(super) struct ClearShot {
    pub kind: ShotKind,
    /// The point that it is aimed at, from the target's centre.
    pub offset: Vec3,
    pub direction: Vec3,
    pub seconds: f32,
    /// Its place among the tested shots.
    pub index: usize,
}

pub(super) struct Trials<'a> {
    pub tracer: &'a dyn ShotTracer,
    pub weapon: &'a Weapon,
    pub muzzle: Vec3,
    pub target: &'a AimTarget,
    pub up: Vec3,
    forecast: Forecast<'a>,
    tested: &'a mut Vec<TestedShot>,
}

impl<'a> Trials<'a> {
    pub fn new(
        tracer: &'a dyn ShotTracer,
        weapon: &'a Weapon,
        muzzle: Vec3,
        target: &'a AimTarget,
        forecast: Forecast<'a>,
        tested: &'a mut Vec<TestedShot>,
    ) -> Self {
        tested.reserve(MOST_TESTED);
        Self { tracer, weapon, muzzle, target, up: unit_up(tracer.up_axis()), forecast, tested }
    }

    /// The ways of reaching a point, in the order in which to try them.
    pub fn arcs(&self) -> &'static [ShotKind] {
        if self.weapon.lobs() { &[ShotKind::Direct, ShotKind::HighArc] } else { &[ShotKind::Direct] }
    }

    /// Half the size of the box in which the shot's centre is when it touches the target.
    pub fn reach(&self) -> Vec3 {
        self.target.half_size + self.weapon.radius
    }

    /// The seconds from now at a time of a shot's path.
    pub fn seconds(&self, time: f32) -> f32 {
        if self.weapon.is_hitscan() { 0.0 } else { time }
    }

    /// Where the target's centre is at a time of a shot's path.
    pub fn centre_at(&mut self, time: f32) -> Vec3 {
        self.forecast.centre_at(self.seconds(time))
    }

    /// The launch that meets the point at `offset` from the target's centre.
    pub fn lead(&mut self, offset: Vec3, arc: ShotKind) -> Option<Launch> {
        self.solve(|trials, time| trials.centre_at(time) + offset, arc)
    }

    /// The launch that gets to a fixed point.
    pub fn lob(&mut self, point: Vec3, arc: ShotKind) -> Option<Launch> {
        self.solve(|_, _| point, arc)
    }

    fn solve(&mut self, goal_at: impl Fn(&mut Self, f32) -> Vec3, arc: ShotKind) -> Option<Launch> {
        let (weapon, muzzle, up) = (self.weapon, self.muzzle, self.up);
        let line = goal_at(self, 0.0) - muzzle;
        let (time, heading) = if weapon.is_hitscan() || line == Vec3::ZERO {
            (line.length(), line)
        } else {
            let first_guess = line.length() / (weapon.speed + self.target.velocity.length());
            let mut heading = |time| goal_at(self, time) - muzzle + up * (0.5 * weapon.gravity * time * time);
            let shortfall = |time| heading(time).length() - weapon.speed * time;
            let time =
                flight_time(shortfall, first_guess, weapon.longest_flight(), arc == ShotKind::HighArc)?;
            (time, heading(time))
        };
        let path = launch(weapon, muzzle, heading.normalize_or(Vec3::X), up);
        time.is_finite().then_some(Launch { path, time })
    }

    /// The target as shots on this arc come at it, or `None` if they reach no part of it.
    pub fn view(&mut self, arc: ShotKind) -> Option<View> {
        let reach = self.reach();
        let mut offsets = [Vec3::ZERO].into_iter().chain(View::corners_of(reach, self.tracer.up_axis()));
        let (offset, launch) = offsets.find_map(|offset| Some((offset, self.lead(offset, arc)?)))?;
        let closing =
            launch.path.velocity_at(launch.time) - self.forecast.velocity_at(self.seconds(launch.time));
        let mut eye = offset - closing * launch.time;
        if self.weapon.lobs() {
            // A slow shot near the top of its arc would put the eye inside the target.
            eye = eye.normalize_or(self.up) * eye.length().max(2.0 * reach.length());
        }
        Some(View::new(eye, reach, self.tracer.up_axis()))
    }

    /// Tries a shot at a point of the target.
    pub fn at_target(&mut self, offset: Vec3, arc: ShotKind) -> Result<ClearShot, NoShot> {
        let Launch { path, time } = self.lead(offset, arc).ok_or(NoShot::OutOfRange)?;
        // A target that is a point or flat could never be touched without an allowance for rounding.
        let reach = self.reach() + (self.muzzle.abs() + path.at(time).abs()).max_element() * 1e-6;
        let mut touches = |time: f32| (path.at(time) - self.centre_at(time)).abs().cmple(reach).all();
        let contact = match (touches(0.0), touches(time)) {
            (true, _) => 0.0,
            (false, true) => boundary(touches, 0.0, time),
            (false, false) => return Err(NoShot::OutOfRange),
        };
        let (end, refusal) = match self.check_limits(&path, contact) {
            Err(limit) => (contact, Some(limit)),
            Ok(()) => match self.first_impact(&path, contact) {
                Some((time, impact)) => (time, Some(NoShot::Blocked(impact))),
                None => (contact, self.check_safety(&path, contact).err()),
            },
        };
        self.record(TestedShot { refusal, chosen: false, path, end }, offset, arc)
    }

    pub fn check_limits(&mut self, path: &Trajectory, end: f32) -> Result<(), NoShot> {
        if path.at(end).distance(self.muzzle) > self.weapon.range {
            return Err(NoShot::OutOfRange);
        }
        let highest = self.centre_at(end).distance(self.muzzle) * self.weapon.height_ratio;
        if self.weapon.lobs() && path.rise(end, self.up) > highest { Err(NoShot::TooHigh) } else { Ok(()) }
    }

    /// What a shot meets until `end`, apart from the target.
    fn first_impact(&self, path: &Trajectory, end: f32) -> Option<(f32, Impact)> {
        self.flight(path, !self.weapon.is_hitscan()).first_impact(self.tracer, 0.0, end)
    }

    /// What a shot that is not aimed at the target meets until `end`, which may yet be the target.
    pub fn landing(&self, path: &Trajectory, end: f32) -> Option<(f32, Impact)> {
        let flight = Flight { ignored: None, ..self.flight(path, !self.weapon.is_hitscan()) };
        if self.weapon.is_hitscan() {
            flight.first_impact_ever(self.tracer, end)
        } else {
            flight.first_impact(self.tracer, 0.0, end)
        }
    }

    /// Whether a shot that is clear until it lands at `end` spares the shooter, and an ally that stops moving.
    pub fn check_safety(&self, path: &Trajectory, end: f32) -> Result<(), NoShot> {
        if self.weapon.hurts_shooter_at(path.at(end).distance(self.muzzle)) {
            return Err(NoShot::OwnBlast);
        }
        if self.weapon.is_hitscan() {
            return Ok(());
        }
        match self.flight(path, false).first_impact(self.tracer, 0.0, end) {
            Some((_, impact)) if impact.struck.is_ally() => Err(NoShot::Blocked(impact)),
            _ => Ok(()),
        }
    }

    /// Whether a shot that is a little off its mark still spares allies and the shooter.
    pub fn is_safe_along(&self, direction: Vec3) -> bool {
        let path = launch(self.weapon, self.muzzle, direction, self.up);
        let longest = path_end(self.weapon);
        match self.landing(&path, longest) {
            Some((time, impact)) => !impact.struck.is_ally() && self.check_safety(&path, time).is_ok(),
            None => self.check_safety(&path, longest).is_ok(),
        }
    }

    fn flight(&self, path: &Trajectory, things_move: bool) -> Flight {
        let half_size = Vec3::splat(self.weapon.radius);
        Flight { path: *path, half_size, ignored: Some(self.target.id), now: things_move.then_some(0.0) }
    }

    pub fn record(&mut self, shot: TestedShot, offset: Vec3, kind: ShotKind) -> Result<ClearShot, NoShot> {
        let index = self.tested.len();
        self.tested.push(shot);
        let direction = shot.path.velocity.normalize_or(Vec3::X);
        shot.refusal
            .map_or(Ok(ClearShot { kind, offset, direction, seconds: self.seconds(shot.end), index }), Err)
    }

    pub fn choose(&mut self, shot: &ClearShot) {
        self.tested[shot.index].chosen = true;
    }

    /// Why the shots so far came to nothing.
    pub fn refusal(&self) -> NoShot {
        let refusals = || self.tested.iter().filter_map(|shot| shot.refusal);
        refusals().find(NoShot::is_ally).or_else(|| refusals().next()).unwrap_or(NoShot::OutOfRange)
    }

    /// Where to point when there is no shot.
    pub fn best_direction(&mut self) -> Option<Vec3> {
        let low = self.lead(Vec3::ZERO, ShotKind::Direct);
        low.map_or(self.target.centre - self.muzzle, |low| low.path.velocity).try_normalize()
    }
}
