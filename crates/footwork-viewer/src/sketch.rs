//! Likely shapes for the links of an AAS file, which gives only their ends.

use footwork::{LinkInfo, LinkKind, Nav, Vec3};

use crate::space::{Space, rounded, simplified};

const POINTS_OF_AN_ARC: u16 = 16;

/// As [`Link::runs`](super::model::Link::runs). `None` for a link that the library can draw.
pub fn runs(link: &LinkInfo, nav: &Nav, space: Space) -> Option<Vec<Vec<Vec3>>> {
    if link.is_proven || link.start == link.end {
        return None;
    }
    let [start, end] = [link.start, link.end].map(|point| space.footing(point));
    let profile = nav.profile();
    let jump_height = profile.jump_speed.powi(2) / (2.0 * profile.gravity) * space.scale;
    let line = match link.kind {
        LinkKind::Teleport => return Some(vec![Vec::new(), rounded(vec![start, end])]),
        LinkKind::JumpPad => arc(start, end, start.z.max(end.z) + jump_height + start.distance(end) * 0.12),
        LinkKind::Jump | LinkKind::Barrier => arc(start, end, (start.z + jump_height).max(end.z)),
        LinkKind::Drop => arc(start, end, start.z.max(end.z)),
        _ => vec![start, end],
    };
    Some(vec![rounded(simplified(&line))])
}

/// The flight between two points that rises as far as `top`.
fn arc(start: Vec3, end: Vec3, top: f32) -> Vec<Vec3> {
    let [rising, falling] = [start.z, end.z].map(|height| (top - height).max(0.0).sqrt());
    let shares = (0..=POINTS_OF_AN_ARC).map(|index| f32::from(index) / f32::from(POINTS_OF_AN_ARC));
    shares
        .map(|share| start.lerp(end, share).with_z(top - (share * (rising + falling) - rising).powi(2)))
        .collect()
}
