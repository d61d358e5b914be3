//! Measures how often aim finds a shot where brute force does. The method is in `docs/aim.md`.

mod cover;
mod moving;
mod scene;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use footwork::Level;
use rayon::prelude::*;
use serde::Serialize;

use crate::levels::Levels;
use scene::Scene;

const MIN_SHARE: f64 = 0.99;
/// Asked only of a run over all levels.
const MIN_COVERED_PAIRS: u64 = 10_000;

#[derive(Args)]
pub struct Options {
    /// The maps to use [default: all]
    maps: Vec<String>,
    /// Decides the pairs that are drawn
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Partly covered targets to draw on each map
    #[arg(long, default_value_t = 128)]
    covered: u64,
    /// Moving targets to draw on each map, for each of the two weapons
    #[arg(long, default_value_t = 24)]
    moving: u64,
    /// List the misses on standard error
    #[arg(long)]
    failures: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// How one way of aiming did on some cases.
#[derive(Default, Clone, Copy, Serialize)]
struct Tally {
    cases: u64,
    hits: u64,
    /// Shots that were reported clear and did not hit.
    false_shots: u64,
    traces: u64,
}

impl Tally {
    /// `hit` is `None` if it declined.
    fn count(&mut self, hit: Option<bool>, traces: u64) {
        let (hits, false_shots) = (u64::from(hit == Some(true)), u64::from(hit == Some(false)));
        self.add(Self { cases: 1, hits, false_shots, traces });
    }

    fn add(&mut self, other: Self) {
        self.cases += other.cases;
        self.hits += other.hits;
        self.false_shots += other.false_shots;
        self.traces += other.traces;
    }

    fn share(&self) -> f64 {
        self.hits as f64 / self.cases as f64
    }

    fn mean_traces(&self) -> f64 {
        self.traces as f64 / self.cases as f64
    }
}

#[derive(Default, Serialize)]
struct Figures {
    covered: Tally,
    covered_elfbot: Tally,
    /// Pairs for which brute force finds no shot.
    hidden: Tally,
    hidden_elfbot: Tally,
    led: Tally,
    lobbed: Tally,
}

impl Figures {
    fn rows(&mut self) -> [(&'static str, &mut Tally); 6] {
        [
            ("partly covered", &mut self.covered),
            ("partly covered, ELFBot", &mut self.covered_elfbot),
            ("hidden", &mut self.hidden),
            ("hidden, ELFBot", &mut self.hidden_elfbot),
            ("led", &mut self.led),
            ("lobbed", &mut self.lobbed),
        ]
    }

    fn shortfalls(&self, min_pairs: u64) -> Vec<&'static str> {
        let straight = [self.covered, self.covered_elfbot, self.hidden, self.hidden_elfbot];
        let demands = [
            (self.covered.cases >= min_pairs, "too few partly covered pairs were drawn"),
            (self.covered.share() >= MIN_SHARE, "fewer than 99% of the partly covered targets were hit"),
            (
                self.covered.traces < self.covered_elfbot.traces,
                "the default took no fewer traces than ELFBot",
            ),
            (straight.iter().all(|tally| tally.false_shots == 0), "a reported shot was blocked"),
            (self.led.share() >= MIN_SHARE, "fewer than 99% of the led shots hit"),
            (self.lobbed.share() >= MIN_SHARE, "fewer than 99% of the lobbed shots hit"),
        ];
        demands.into_iter().filter(|(is_met, _)| !is_met).map(|(_, shortfall)| shortfall).collect()
    }
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let levels = Levels::fetch(None)?;
    let maps = if options.maps.is_empty() { levels.maps()? } else { options.maps.clone() };
    let of_each_map: Vec<Figures> =
        maps.par_iter().map(|map| measure(&levels, map, options)).collect::<Result<_>>()?;
    let mut figures = Figures::default();
    for mut of_one_map in of_each_map {
        for ((_, total), (_, part)) in figures.rows().into_iter().zip(of_one_map.rows()) {
            total.add(*part);
        }
    }

    if options.json {
        println!("{}", serde_json::to_string_pretty(&figures)?);
    } else {
        println!("{:24}{:>8}{:>10}{:>13}{:>13}", "", "cases", "hit", "false shots", "mean traces");
        for (name, tally) in figures.rows() {
            let (percent, traces) = (tally.share() * 100.0, tally.mean_traces());
            println!("{name:24}{:8}{percent:9.2}%{:13}{traces:13.1}", tally.cases, tally.false_shots);
        }
    }
    let shortfalls = figures.shortfalls(if options.maps.is_empty() { MIN_COVERED_PAIRS } else { 1 });
    shortfalls.iter().for_each(|shortfall| eprintln!("{shortfall}"));
    Ok(if shortfalls.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure(levels: &Levels, map: &str, options: &Options) -> Result<Figures> {
    let level = Level::open(levels.bsp(map)?)?;
    // A map's pairs do not depend on which other maps are run.
    let seed = map.bytes().fold(options.seed, |seed, byte| seed.wrapping_mul(257).wrapping_add(byte.into()));
    let mut scene =
        Scene::new(level, map, seed, options.failures).with_context(|| format!("{map} has no floor"))?;
    let mut figures = Figures::default();
    cover::measure(&mut scene, options.covered, &mut figures);
    figures.led = moving::measure(&mut scene, options.moving, moving::rocket());
    figures.lobbed = moving::measure(&mut scene, options.moving, moving::grenade());
    Ok(figures)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declining_counts_as_a_miss_and_one_false_shot_fails() {
        let good = Tally { cases: 100, hits: 99, false_shots: 0, traces: 900 };
        let covered_elfbot = Tally { traces: 901, ..good };
        let mut figures =
            Figures { covered: good, covered_elfbot, led: good, lobbed: good, ..Figures::default() };
        assert!(figures.shortfalls(100).is_empty());
        figures.led.count(None, 0);
        figures.hidden.count(Some(false), 0);
        assert_eq!(
            figures.shortfalls(100),
            ["a reported shot was blocked", "fewer than 99% of the led shots hit"]
        );
    }
}
