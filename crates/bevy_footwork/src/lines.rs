//! Debug views as plain lines, so that the plugin needs none of Bevy's rendering.

use bevy_math::Vec3;
use footwork::{Agent, Body, DebugDraw, Figure, LinkKind, Meaning, Nav};

/// A straight line of a debug view, in world space.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct NavLine {
    /// Where it starts.
    pub start: Vec3,
    /// Where it ends.
    pub end: Vec3,
    /// What it stands for, to choose a colour by.
    pub meaning: Meaning,
}

pub(crate) fn of_map(nav: &Nav) -> Vec<NavLine> {
    let mut lines = Vec::new();
    let mut draw = DebugDraw::new(|meaning, figure| add(&mut lines, nav, meaning, figure));
    nav.areas().for_each(|area| draw.area(nav, area));
    // The outlines already show where areas meet.
    let is_plain = |kind| matches!(kind, LinkKind::Walk | LinkKind::Crouch | LinkKind::Swim | LinkKind::Fly);
    (nav.links().filter(|&link| nav.link(link).is_some_and(|link| !is_plain(link.kind))))
        .for_each(|link| draw.link(nav, link));
    lines
}

pub(crate) fn of_agent(agent: &Agent, body: &Body) -> Vec<NavLine> {
    let mut lines = Vec::new();
    DebugDraw::new(|meaning, figure| add(&mut lines, agent.nav(), meaning, figure)).agent(agent, body);
    lines
}

fn add(lines: &mut Vec<NavLine>, nav: &Nav, meaning: Meaning, figure: Figure<'_>) {
    let (points, closing) = match figure {
        Figure::Line(points) => (points, None),
        Figure::Face(corners) => (corners, corners.first()),
        _ => return,
    };
    let to_feet = Vec3::Y * nav.profile().bottom;
    let pairs = points.iter().zip(points.iter().skip(1).chain(closing));
    lines.extend(pairs.map(|(start, end)| NavLine { start: start + to_feet, end: end + to_feet, meaning }));
}
