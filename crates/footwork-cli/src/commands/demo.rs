//! `footwork demo`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use footwork::{Actor, Body, Contents, Goal, LinkKind, Marker, MarkerKind, Nav, TravelFlags, Vec3};
use serde_json::{Value, json};

use super::Answer;
use crate::arguments::Shared;
use crate::destination::Destination;
use crate::load::Loaded;
use crate::output::{self, counted, point_json, rounded};
use crate::picture::{self, Footprint, Overview};
use crate::scenes;
use crate::trip::{Outcome, Rules, Runner, Trip};

const RULES: Rules = Rules { hz: 60.0, flags: TravelFlags::ALL, extends_limit: true };

#[derive(Args)]
pub struct Options {
    /// The scene to play
    #[arg(default_value = scenes::DEFAULT)]
    scene: String,
    /// The picture to write
    #[arg(short, long, value_name = "F.png", default_value = "footwork-demo.png")]
    output: PathBuf,
}

/// The way to one item.
struct Stage<'a> {
    item: Marker<'a>,
    trip: Trip,
    /// One a frame, the start included.
    track: Vec<Footprint>,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let scene = scenes::named(&options.scene)?;
    let destination = Destination::new(&options.output, &[shared.profile_file()])?;
    let nav = Loaded::of(scene.level.clone(), scene.name, shared)?.into_nav(shared)?;
    let stages = play(&nav)?;

    let seconds: f64 = stages.iter().map(|stage| stage.trip.seconds).sum();
    let outcome = stages.last().map_or(Outcome::Arrived, |stage| stage.trip.outcome);
    let reached = stages.iter().filter(|stage| stage.trip.outcome == Outcome::Arrived).count();
    let summary = format!("{} in {seconds:.1} seconds", counted(reached, "item"));
    let track: Vec<Footprint> = stages.iter().flat_map(|stage| &stage.track).copied().collect();
    let overview = Overview { scene: &scene, track: &track, floor: nav.profile().bottom, caption: &summary };
    destination.write(&picture::png(&overview)?)?;

    if shared.json {
        output::line(json!({
            "scene": scene.name,
            "outcome": outcome.name(),
            "seconds": rounded(seconds),
            "stages": stages.iter().map(Stage::to_json).collect::<Vec<_>>(),
            "picture": options.output.to_string_lossy(),
        }))?;
    } else {
        let (areas, links) = (counted(nav.areas().len(), "area"), counted(nav.links().len(), "link"));
        output::line(format_args!("Compiled \"{}\" to {areas} and {links}. An agent sets off:", scene.name))?;
        for (number, stage) in (1..).zip(&stages) {
            output::line(format_args!("  {number}. {}", stage.to_text()))?;
        }
        output::line(format_args!("It reached {summary}. See its track in {}", options.output.display()))?;
    }
    Ok((outcome == Outcome::Arrived).into())
}

/// Goes from the first spawn to each item in turn, until one is not reached.
fn play(nav: &Nav) -> Result<Vec<Stage<'_>>> {
    let markers = |kind| nav.level().markers().filter(move |marker| marker.kind == kind);
    let spawn = markers(MarkerKind::Spawn).next().context("the scene has no spawn")?;
    let mut runner = Runner::new(nav, Body::at(spawn.position), RULES);
    let mut stages = Vec::new();
    for item in markers(MarkerKind::Item) {
        let (mut track, mut kind) = (Vec::new(), LinkKind::Walk);
        let trip = runner.go(Goal::item(item.position, item.half_size), |_, actor| {
            kind = way_of_moving(nav, actor, kind);
            track.push(Footprint { position: actor.body.position, kind });
        });
        let has_arrived = trip.outcome == Outcome::Arrived;
        stages.push(Stage { item, trip, track });
        if !has_arrived {
            break;
        }
    }
    Ok(stages)
}

/// What the agent is really doing, whatever its route said.
fn way_of_moving(nav: &Nav, Actor { agent, body, .. }: &Actor, before: LinkKind) -> LinkKind {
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
        _ if body.crouched => LinkKind::Crouch,
        _ => LinkKind::Walk,
    }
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
