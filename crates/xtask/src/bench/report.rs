//! Prints the figures, for people or as JSON.

use serde_json::{Value, json};

use super::figures::{FIGURES, Figure, Side};
use super::samples::Measured;

pub struct Report<'a> {
    levels: &'a [(String, Measured)],
    total: Measured,
}

/// A figure's value, what it was worked out from, and the level if that is only one.
struct Row<'a> {
    figure: &'static Figure,
    value: f64,
    measured: &'a Measured,
    map: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(levels: &'a [(String, Measured)]) -> Self {
        Self { levels, total: Measured::over(levels.iter().map(|level| &level.1)) }
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        FIGURES.iter().filter_map(|figure| {
            let row = |measured, map| Some(Row { figure, value: figure.of(measured)?, measured, map });
            if !figure.is_worst {
                return row(&self.total, None);
            }
            let rows = self.levels.iter().filter_map(|(map, measured)| row(measured, Some(map.as_str())));
            rows.min_by(|a, b| a.value.total_cmp(&b.value))
        })
    }

    pub fn json(&self) -> Value {
        let sides = |measured: &Measured| json!({ "peer": measured.peer.values(), "footwork": measured.ours.values() });
        let mut json = sides(&self.total);
        for Row { figure, value, map, .. } in self.rows() {
            json[figure.key] = value.into();
            if let Some(map) = map {
                json[format!("{}_map", figure.key)] = map.into();
            }
        }
        let level = |(map, measured): &(String, Measured)| {
            let mut json = sides(measured);
            json["map"] = map.as_str().into();
            for figure in FIGURES {
                if let Some(value) = figure.of(measured) {
                    json[figure.key] = value.into();
                }
            }
            json
        };
        json["levels"] = self.levels.iter().map(level).collect();
        json
    }

    pub fn print(&self) {
        for Row { figure, value, measured, map } in self.rows() {
            let amount = |side: Side| with_unit(side.name(), side.of(measured).unwrap_or(f64::NAN));
            let (over, under) = (amount(figure.over), amount(figure.under));
            let verdict = if figure.goal.is_met_by(value) { "" } else { "MISSED" };
            let map = map.map_or(String::new(), |map| format!("on {map}"));
            let Figure { key, goal, .. } = figure;
            let line = format!("{key:22}{value:9.3}  {goal:14}{verdict:7}{over:>12} over {under:12}{map}");
            println!("{}", line.trim_end());
        }
    }
}

fn with_unit(name: &str, amount: f64) -> String {
    match name.rsplit('_').next() {
        Some("ns") => format!("{amount:.0} ns"),
        Some("seconds") => format!("{amount:.4} s"),
        Some("bytes") => format!("{:.3} MB", amount / 1e6),
        _ => amount.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::Sample;
    use super::*;

    fn level(pairs: usize, our_time: f64) -> (String, Measured) {
        let mut measured = Measured::default();
        for (side, time) in [(&mut measured.peer, 12.0), (&mut measured.ours, our_time)] {
            side.add("compile_seconds", Sample::Total(time));
            for name in ["locate_ns", "path_ns", "walk_line_ns"] {
                side.add(name, Sample::Mean(time, pairs));
            }
        }
        measured.ours.add("one_thread_wall_seconds", Sample::Total(our_time));
        measured.ours.add("two_threads_wall_seconds", Sample::Total(1.0));
        measured.ours.add("path_cached_ns", Sample::Mean(our_time / 4.0, pairs));
        (format!("takes {our_time}"), measured)
    }

    #[test]
    fn ratios_are_of_totals_and_above_one_when_we_are_faster() {
        let json = Report::new(&[level(3, 1.0), level(1, 5.0)]).json();
        let keys = ["compile", "compile_two_threads", "locate", "path_cold", "path_cached", "walk_line"];
        assert_eq!(keys.map(|key| json[key].as_f64().unwrap()), [4.0, 3.0, 6.0, 6.0, 24.0, 6.0]);
        assert_eq!((&json["compile_worst"], &json["compile_worst_map"]), (&json!(2.4), &json!("takes 5")));
        assert_eq!(json.get("nav_size"), None);
    }

    #[test]
    fn a_level_with_no_pairs_counts_only_for_compiling() {
        let json = Report::new(&[level(3, 1.0), level(0, 5.0)]).json();
        assert_eq!(
            ["compile", "locate", "path_cached"].map(|key| json[key].as_f64().unwrap()),
            [4.0, 12.0, 48.0]
        );
    }
}
