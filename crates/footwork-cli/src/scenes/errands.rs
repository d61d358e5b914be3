//! The play in which one agent fetches each of a level's items in turn.

use anyhow::{Context, Result};
use footwork::{Body, Goal, LinkKind, Marker, MarkerKind, TravelFlags};
use footwork_viewer::internal::{Footprint, Track};
use serde_json::{Value, json};

use super::{Account, Setting};
use crate::frame::Watch;
use crate::output::{counted, point_json, rounded};
use crate::play::{DEFAULT_HZ, Outcome, Rules, Runner, Trip};

const RULES: Rules = Rules { hz: DEFAULT_HZ, flags: TravelFlags::ALL, extends_limit: true };

/// The way to one item.
struct Stage<'a> {
    item: Marker<'a>,
    trip: Trip,
    /// One a frame, the start included.
    track: Vec<Footprint>,
}

/// Goes from the first spawn to each item, until one is not reached.
pub fn play(setting: &Setting, watch: Watch) -> Result<Account> {
    let nav = setting.compile(&setting.profile)?;
    let spawn = setting.markers(MarkerKind::Spawn).next().context("the scene has no spawn")?;
    let mut runner = Runner::new(&nav, Body::at(spawn.position), RULES);
    let mut stages = Vec::new();
    for item in setting.markers(MarkerKind::Item) {
        let mut track = Track::default();
        track.record(runner.actor());
        let trip = runner.go(Goal::item(item.position, item.half_size), &mut |frame| {
            if frame.seconds > 0.0 {
                track.record(&frame.actors[0]);
            }
            watch(frame);
        });
        let has_arrived = trip.outcome == Outcome::Arrived;
        stages.push(Stage { item, trip, track: track.footprints });
        if !has_arrived {
            break;
        }
    }

    let (areas, links) = (counted(nav.areas().len(), "area"), counted(nav.links().len(), "link"));
    let reached = stages.iter().filter(|stage| stage.trip.outcome == Outcome::Arrived).count();
    Ok(Account {
        outcome: Outcome::of_all(stages.iter().map(|stage| &stage.trip)),
        opening: format!("Compiled \"{}\" to {areas} and {links}. An agent sets off:", setting.scene.name),
        lines: (1..).zip(&stages).map(|(number, stage)| format!("{number}. {}", stage.to_text())).collect(),
        summary: format!("{} reached", counted(reached, "item")),
        cast: vec![spawn.name.to_owned()],
        details: json!({ "stages": stages.iter().map(Stage::to_json).collect::<Vec<_>>() }),
    })
}

impl Stage<'_> {
    /// Spells of one kind of move, each with the position that it began at.
    fn legs(&self) -> impl Iterator<Item = (Footprint, &[Footprint])> {
        let spells = self.track[1..].chunk_by(|a, b| a.kind == b.kind);
        spells
            .scan(self.track[0], |last, spell| Some((std::mem::replace(last, spell[spell.len() - 1]), spell)))
    }

    fn to_json(&self) -> Value {
        let legs = self.legs().map(|(before, spell)| {
            json!({
                "kind": spell[0].kind.name(),
                "from": point_json(before.position),
                "to": point_json(spell[spell.len() - 1].position),
                "seconds": rounded(spell.len() as f32 / RULES.hz),
            })
        });
        json!({
            "item": self.item.name,
            "outcome": self.trip.outcome.name(),
            "seconds": rounded(self.trip.seconds),
            "legs": legs.collect::<Vec<_>>(),
        })
    }

    fn to_text(&self) -> String {
        let mut moves = Vec::new();
        let mut planned = self.trip.route.iter().flat_map(|route| &route.legs);
        if self.trip.outcome == Outcome::Arrived && planned.any(|leg| leg.switch.is_some()) {
            moves.push("open a door");
        }
        let mut kinds: Vec<LinkKind> = self.legs().map(|(_, spell)| spell[0].kind).collect();
        if kinds.iter().any(|&kind| kind != LinkKind::Walk) {
            kinds.retain(|&kind| kind != LinkKind::Walk);
        }
        kinds.dedup();
        moves.extend(kinds.into_iter().map(LinkKind::name));
        let account = match (self.trip.outcome, &self.trip.why) {
            (Outcome::Arrived, _) => moves.join(", "),
            (outcome, Some(why)) => format!("{}: {why}", outcome.name()),
            (outcome, None) => outcome.name().to_owned(),
        };
        format!("{:8}{:5.1} s  {account}", self.item.name, self.trip.seconds)
    }
}
