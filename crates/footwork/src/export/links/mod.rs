//! The links between rooms. The compiler's edges and proven passages say where to look. All but plain walks and swims
//! are then rehearsed with a model of the bot, which decides whether they are kept and what they cost.

mod carriers;
mod decks;
mod forks;
mod landings;
mod leaps;
mod swims;
mod walks;

use glam::Vec3;

use super::Plan;
use super::rehearsal::{Record, openings, rehearse};
use crate::compile::Work;
use crate::nav::{Gate, Role};
use crate::travel::LinkKind;

/// What a door costs that a bot has to find a button for.
const BUTTON_SECONDS: f32 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Link {
    pub from: u32,
    pub to: u32,
    pub kind: LinkKind,
    pub start: Vec3,
    pub end: Vec3,
    pub seconds: f32,
    pub ride: Option<Ride>,
}

/// The mover of a lift's or a platform's link, and its offsets when a bot should get on and off.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Ride {
    pub mover: u16,
    pub boards_at: Vec3,
    pub leaves_at: Vec3,
}

impl Link {
    fn new(kind: LinkKind, (from, start): (u32, Vec3), (to, end): (u32, Vec3)) -> Self {
        Self { from, to, kind, start, end, seconds: 0.0, ride: None }
    }

    /// The way into a carrier and the way out of it, as one link.
    fn through(self, exit: Self) -> Self {
        Self { from: self.from, start: self.start, seconds: self.seconds + exit.seconds, ..exit }
    }
}

struct Linker<'a> {
    plan: &'a Plan<'a>,
    /// For each room, where bots come in on foot or swimming, and their heading.
    doorways: Vec<Vec<(Vec3, Vec3)>>,
}

pub(super) fn find(plan: &Plan, work: &Work) -> Vec<Link> {
    let mut links = walks::find(plan);
    links.extend(swims::find(plan));
    let mut doorways = vec![Vec::new(); plan.rooms.len()];
    for link in &links {
        doorways[link.to as usize].push((link.end, (link.end - link.start).with_z(0.0).normalize_or_zero()));
    }
    let linker = Linker { plan, doorways };
    links.extend(leaps::find(&linker, work));
    links.extend(decks::find(&linker, work));
    carriers::add(&linker, work, &mut links);
    links
}

impl Linker<'_> {
    /// The best of several forms of one link. The first that never fails is good enough.
    fn best_of(&self, forms: impl IntoIterator<Item = Link>) -> Option<(Link, Record)> {
        let mut best: Option<(Link, Record)> = None;
        for form in forms.into_iter().filter(|form| form.from != form.to) {
            let openings = openings(self.plan, &self.doorways[form.from as usize], &form);
            let Some(record) = rehearse(self.plan, &form, &openings) else { continue };
            let (link, is_sure) = (Link { seconds: form.seconds + record.seconds, ..form }, record.is_sure);
            best = best.filter(|best| best.0.seconds <= link.seconds).or(Some((link, record)));
            if is_sure {
                break;
            }
        }
        best
    }
}

/// What these doors add to a link's seconds. `None` if one of them never opens.
fn toll_of_doors(plan: &Plan, gates: impl Iterator<Item = Gate>) -> Option<f32> {
    let switches = &plan.map.setting().level.data.switches;
    let toll = |gate: Gate| match plan.map.graph.roles[usize::from(gate.mover)] {
        Role::Door { automatic: true } => Some(0.0),
        _ => switches.iter().any(|switch| switch.moves(gate.mover)).then_some(BUTTON_SECONDS),
    };
    gates.filter(|gate| gate.away).try_fold(0.0_f32, |most, gate| Some(most.max(toll(gate)?)))
}
