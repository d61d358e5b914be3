//! What each actor of a scene did.

use std::collections::BTreeMap;

use footwork::{Score, ThingId, Vec3};
use footwork_lua::{Event, Script, ScriptError};
use serde_json::{Value, json};

use crate::frame::Frame;
use crate::output::{self, counted, point_json, rounded};

pub struct Chronicle {
    seconds: f64,
    records: Vec<Record>,
}

#[derive(Default)]
struct Record {
    name: String,
    position: Vec3,
    health: f32,
    score: Score,
    state: Option<String>,
    seconds_by_state: BTreeMap<String, f64>,
    /// When its script failed, and why.
    error: Option<(f64, ScriptError)>,
}

impl Chronicle {
    pub fn new(cast: &[String]) -> Self {
        let records = cast.iter().map(|name| Record { name: name.clone(), ..Record::default() });
        Self { seconds: 0.0, records: records.collect() }
    }

    /// Also passes on what scripts print, to standard error.
    pub fn record(&mut self, frame: &Frame) {
        let Some(stage) = frame.stage else { return };
        let elapsed = frame.seconds - std::mem::replace(&mut self.seconds, frame.seconds);
        for ((id, actor), record) in (0..).map(ThingId).zip(frame.actors).zip(&mut self.records) {
            if let Some(state) = record.state.take().filter(|_| record.health > 0.0 && record.error.is_none())
            {
                *record.seconds_by_state.entry(state).or_default() += elapsed;
            }
            let script = stage.script(id);
            (record.position, record.health) = (actor.body.position, actor.body.health.max(0.0));
            record.score = stage.sim().score(id).unwrap_or_default();
            record.state = script.map(|script| script.state().to_owned());
            if record.error.is_none() {
                record.error = script.and_then(Script::error).map(|error| (frame.seconds, error.clone()));
            }
            for event in script.map_or(&[][..], Script::events) {
                if let Event::Print(text) = event {
                    output::note(format_args!("{:.2} s, {}: {text}", frame.seconds, record.name));
                }
            }
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.records.iter().filter_map(|record| {
            let (seconds, error) = record.error.as_ref()?;
            Some(format!("{} stopped after {seconds:.2} s: {error}", record.name))
        })
    }

    /// Such as "4 actors played".
    pub fn summary(&self) -> String {
        format!("{} played", counted(self.records.len(), "actor"))
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub fn lines(&self) -> Vec<String> {
        let width = self.records.iter().map(|record| record.name.chars().count()).max().unwrap_or(0);
        let line = |record: &Record| {
            let Score { kills, deaths, items, .. } = record.score;
            let counts = [(kills, "kill"), (deaths, "death"), (items, "item")];
            let mut parts = vec![format!("health {:.0}", record.health)];
            parts.extend(
                counts.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count as usize, noun)),
            );
            let states = record.seconds_by_state.iter().filter(|(_, seconds)| **seconds >= 0.05);
            let states: Vec<_> = states.map(|(state, seconds)| format!("{state} {seconds:.1} s")).collect();
            let states = if states.is_empty() { String::new() } else { format!(" ({})", states.join(", ")) };
            format!("{:width$}  {}{states}", record.name, parts.join(", "))
        };
        self.records.iter().map(line).collect()
    }

    pub fn to_json(&self) -> Value {
        let actors = self.records.iter().map(|record| {
            let states = record.seconds_by_state.iter().map(|(state, &seconds)| (state.as_str(), rounded(seconds)));
            let error = record.error.as_ref().map(|(seconds, error)| {
                json!({ "file": error.file, "line": error.line, "cause": error.cause, "seconds": rounded(*seconds) })
            });
            json!({
                "name": record.name,
                "end": point_json(record.position),
                "health": rounded(record.health),
                "kills": record.score.kills,
                "deaths": record.score.deaths,
                "items": record.score.items,
                "state": record.state,
                "states": states.collect::<Value>(),
                "error": error,
            })
        });
        json!({ "seconds": rounded(self.seconds), "actors": actors.collect::<Vec<_>>() })
    }
}
