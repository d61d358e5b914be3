//! Where each actor went, and how.

#![expect(missing_docs, reason = "it is public only through `internal`")]

use footwork::{Actor, Contents, LinkKind, Vec3};

/// Where a body was after a frame, and how it got there.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub position: Vec3,
    pub kind: LinkKind,
}

/// One actor's way through a level in which Z is up.
#[derive(Clone, Default)]
pub struct Track {
    pub footprints: Vec<Footprint>,
    /// The height of the body's feet, from its origin.
    pub floor: f32,
}

impl Track {
    pub fn record(&mut self, actor: &Actor) {
        let before = self.footprints.last().map_or(LinkKind::Walk, |last| last.kind);
        self.footprints.push(Footprint { position: actor.body.position, kind: way_of_moving(actor, before) });
        self.floor = actor.agent.nav().profile().bottom;
    }
}

/// What the agent is really doing, whatever its route said.
fn way_of_moving(Actor { agent, body, .. }: &Actor, before: LinkKind) -> LinkKind {
    let nav = agent.nav();
    if let Some(link) = agent.current_link().and_then(|link| nav.link(link)) {
        return link.kind;
    }
    // Between the link that boards a mover and the one that leaves it, the body rides.
    let feet = body.position + Vec3::Z * nav.profile().bottom;
    let reach = Vec3::Z * nav.profile().step_height;
    if matches!(before, LinkKind::Lift | LinkKind::Platform)
        && nav.level().trace_ray(feet + reach, feet - reach, &[Contents::Solid]).is_none()
    {
        return before;
    }
    match nav.area_at(body.position).and_then(|area| nav.area(area)).map(|area| area.kind) {
        Some(kind @ (LinkKind::Swim | LinkKind::Fly)) => kind,
        _ if nav.profile().flies => LinkKind::Fly,
        _ if body.crouched => LinkKind::Crouch,
        _ => LinkKind::Walk,
    }
}
