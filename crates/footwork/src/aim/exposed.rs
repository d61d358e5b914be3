//! Finds the middle of what shows of a target.
//!
//! Cover with one straight edge leaves a corner of the target showing, if it leaves anything. So the centre and four
//! corners settle most cases, and only the rest need the search for [gaps](super::gaps).

use glam::{Vec2, Vec3};

use super::gaps;
use super::intercept::boundary;
use super::trials::{ClearShot, Trials};
use super::view::View;
use super::{NoShot, ShotKind};

/// The most that the aim drifts over the target in a second, in half diagonals of its box.
const DRIFT_SPEED: f32 = 2.0;
/// How often to halve the way from a corner to the cover's edge.
const MOST_HALVINGS: usize = 5;
/// The corners are tried this much inside the body, where the floor and walls that it touches do not hide them.
const CORNER_INSET_SHARE: f32 = 0.01;
/// The steps by which the width of a gap is felt for, as shares of the room within the outline.
const WIDTH_STEPS: [f32; 3] = [1.0 / 16.0, 0.25, 1.0];

/// Shots at one target along one arc.
pub(super) struct Search<'a, 'b> {
    trials: &'a mut Trials<'b>,
    pub view: View,
    arc: ShotKind,
}

/// `earlier` is the point that was chosen `seconds` ago.
pub(super) fn find(
    trials: &mut Trials,
    arc: ShotKind,
    earlier: Option<Vec3>,
    seconds: f32,
) -> Option<ClearShot> {
    let view = trials.view(arc)?;
    let mut search = Search { trials, view, arc };
    let centre = search.shoot(Vec3::ZERO);
    let Some(middle) = search.middle_by_corners(centre.ok()) else {
        return earlier.and_then(|earlier| search.shoot(earlier).ok()).or_else(|| {
            let found = gaps::find(&mut search, centre.err()?)?;
            Some(view.across.into_iter().fold(found, |shot, axis| search.centre_along(shot, axis)))
        });
    };
    let drifted = earlier
        .map(|earlier| earlier.move_towards(middle.offset, DRIFT_SPEED * view.half_size.length() * seconds));
    let on_the_way =
        drifted.filter(|&point| point != middle.offset).and_then(|point| search.shoot(point).ok());
    Some(on_the_way.unwrap_or(middle))
}

impl Search<'_, '_> {
    pub fn shoot(&mut self, point: Vec3) -> Result<ClearShot, NoShot> {
        let within = point.abs().cmple(self.view.half_size).all();
        let point = if within { point } else { self.view.deepen(point).ok_or(NoShot::OutOfRange)? };
        self.trials.at_target(point, self.arc)
    }

    fn middle_by_corners(&mut self, centre: Option<ClearShot>) -> Option<ClearShot> {
        let corners = self.corners();
        let shots = corners.map(|corner| self.shoot(corner).ok());
        let clear = |index: usize| shots[index % 4];
        // The first of a run of neighbouring clear corners, and how long the run is.
        let runs = (0..4).map(|first| (first, (first..first + 4).map_while(clear).count()));
        let (first, length) = runs.rev().max_by_key(|&(_, length)| length)?;
        match (length, centre) {
            (0 | 4, Some(_)) | (0, None) => centre,
            (2 | 4, _) => {
                let side = corners[first].midpoint(corners[(first + 1) % 4]);
                self.middle_from(side, centre)
                    .or(centre)
                    .or_else(|| self.middle_from(corners[first], None))
                    .or(clear(first))
            }
            // Cover over a corner or so moves the middle too little to matter.
            (3, Some(_)) => centre,
            _ => {
                let corner = first + length / 2;
                self.middle_from(corners[corner % 4], centre).or(centre).or(clear(corner))
            }
        }
    }

    /// The corners of the body that appear at its upper left, upper right, lower right and lower left.
    fn corners(&self) -> [Vec3; 4] {
        let half_size = self.trials.target.half_size * (1.0 - CORNER_INSET_SHARE);
        // A wide shot at the feet would meet the floor first.
        let lowest = (self.trials.up * self.trials.weapon.radius - half_size).min(Vec3::ZERO);
        let corners =
            View::corners_of(half_size, self.trials.tracer.up_axis()).map(|corner| corner.max(lowest));
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|diagonal| {
            let reach = |corner: Vec3| self.view.project(corner).dot(Vec2::from(diagonal));
            corners
                .into_iter()
                .fold(corners[0], |best, corner| if reach(corner) > reach(best) { corner } else { best })
        })
    }

    /// Follows the line from a point of the outline through the centre, and aims half way to the cover's edge.
    fn middle_from(&mut self, start: Vec3, centre: Option<ClearShot>) -> Option<ClearShot> {
        let point = |share: f32| start * (1.0 - share);
        let (mut open, mut covered) = if centre.is_some() { (1.0, 2.0) } else { (0.0, 1.0) };
        let mut nearest_cover = None;
        for _ in 0..MOST_HALVINGS {
            let share = 0.5 * (open + covered);
            match self.shoot(point(share)) {
                Ok(shot) => (open, nearest_cover) = (share, Some(shot)),
                Err(_) => covered = share,
            }
            if open > 0.0 {
                return self
                    .shoot(point(0.25 * (open + covered)))
                    .ok()
                    .or(nearest_cover.filter(|_| centre.is_none()));
            }
        }
        None
    }

    /// Moves a clear shot along `axis`, to the middle of the room that it has.
    fn centre_along(&mut self, shot: ClearShot, axis: Vec3) -> ClearShot {
        let [forth, back] = [axis, -axis].map(|direction| self.room(shot.offset, direction));
        if forth == back {
            return shot;
        }
        self.shoot(shot.offset + axis * (0.5 * (forth - back))).unwrap_or(shot)
    }

    /// How far shots are known to stay clear from a point in one direction.
    fn room(&mut self, from: Vec3, direction: Vec3) -> f32 {
        let width = 2.0 * self.view.extent(direction);
        let within = |distance: f32| self.view.deepen(from + direction * distance).is_some();
        let to_outline = boundary(within, width, 0.0) * (1.0 - CORNER_INSET_SHARE);
        if to_outline < width * WIDTH_STEPS[0] {
            return 0.0;
        }
        let distances = WIDTH_STEPS.into_iter().map(|share| to_outline * share);
        distances
            .take_while(|&distance| self.shoot(from + direction * distance).is_ok())
            .last()
            .unwrap_or(0.0)
    }
}
