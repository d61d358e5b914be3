//! Turns a row of touching volumes into the few corners of a taut path.

use glam::Vec3;
use smallvec::SmallVec;

use super::Rules;
use crate::nav::{Map, Place};

/// Room for all but the longest paths, with no allocation.
type Corners = SmallVec<[Place; 256]>;

/// The corners of a swim or a flight. The last is `to`.
pub(super) fn through_windows(map: &Map, from: Place, corridor: &[u32], to: Place, rules: &Rules) -> Corners {
    let mut path = Corners::from_slice(&[from]);
    for link in corridor.iter().map(|&link| map.link(link)) {
        path.push(Place { area: link.to, point: map.crossing(link, path[path.len() - 1].point).0 });
    }
    path.push(to);
    for pass in 0..6 {
        for step in 0..corridor.len() {
            let index = if pass % 2 == 0 { corridor.len() - step } else { step + 1 };
            let (before, after) = (path[index - 1].point, path[index + 1].point);
            let (near, far) = (before.distance(path[index].point), after.distance(path[index].point));
            let taut: Vec3 = before.lerp(after, near / (near + far).max(1e-6));
            path[index].point = map.crossing(map.link(corridor[index - 1]), taut).0;
        }
    }
    let mut corners = Corners::new();
    let mut anchor = from;
    for index in 1..path.len() {
        let is_open =
            |next: &Place| map.open_line(anchor, next.point, |link| rules.crosses(map, link)).is_ok();
        if !path.get(index + 1).is_some_and(is_open) {
            anchor = path[index];
            corners.push(anchor);
        }
    }
    corners
}
