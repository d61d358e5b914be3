//! Trip lists and results, as tab-separated tables.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

/// The columns that both kinds of table start with. The proxy reads them by position.
const TRIP_COLUMNS: [&str; 9] =
    ["map", "trip", "start_x", "start_y", "start_z", "goal_x", "goal_y", "goal_z", "goal_class"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Arrived,
    NoRoute,
    Died,
    Timeout,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Arrived => "arrived",
            Self::NoRoute => "no_route",
            Self::Died => "died",
            Self::Timeout => "timeout",
        }
    }

    fn parse(name: &str) -> Result<Self> {
        [Self::Arrived, Self::NoRoute, Self::Died, Self::Timeout]
            .into_iter()
            .find(|outcome| outcome.name() == name)
            .with_context(|| format!("unknown outcome {name:?}"))
    }
}

/// How one player did on one trip.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub map: String,
    pub trip: i32,
    pub outcome: Outcome,
    pub seconds: f64,
}

/// The stock bot's attempts, from a trip list.
pub fn parse_trip_list(text: &str) -> Result<Vec<Attempt>> {
    parse(text, "stock_outcome", "stock_seconds")
}

/// The attempts of a run.
pub fn parse_results(text: &str) -> Result<Vec<Attempt>> {
    parse(text, "outcome", "seconds")
}

/// Turns the stock bot's results into a trip list.
pub fn results_as_trip_list(results: &str) -> String {
    results.replacen("\toutcome\tseconds\n", "\tstock_outcome\tstock_seconds\n", 1)
}

/// Joins tables of the same columns under one header.
pub fn concatenate<'a>(tables: impl IntoIterator<Item = &'a str>) -> String {
    let mut joined = String::new();
    for table in tables {
        let header_lines = usize::from(!joined.is_empty());
        // A server that was stopped may have left half a line.
        joined.extend(table.split_inclusive('\n').skip(header_lines).filter(|line| line.ends_with('\n')));
    }
    joined
}

fn parse(text: &str, outcome_column: &str, seconds_column: &str) -> Result<Vec<Attempt>> {
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty());
    let Some((header, _)) = lines.next() else { return Ok(Vec::new()) };
    let header: Vec<&str> = header.split('\t').collect();
    ensure!(header.starts_with(&TRIP_COLUMNS), "the first columns must be {}", TRIP_COLUMNS.join(", "));
    let column = |name: &str| {
        header.iter().position(|column| *column == name).with_context(|| format!("there is no {name} column"))
    };
    let (outcome, seconds) = (column(outcome_column)?, column(seconds_column)?);

    let mut seen = HashSet::new();
    let mut parse_row = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        ensure!(fields.len() == header.len(), "{} fields in place of {}", fields.len(), header.len());
        for coordinate in &fields[2..8] {
            number(coordinate)?;
        }
        let attempt = Attempt {
            map: fields[0].to_owned(),
            trip: fields[1].parse().with_context(|| format!("{:?} is not a trip number", fields[1]))?,
            outcome: Outcome::parse(fields[outcome])?,
            seconds: number(fields[seconds])?,
        };
        ensure!(seen.insert((attempt.map.clone(), attempt.trip)), "the trip is listed twice");
        Ok(attempt)
    };
    lines.map(|(line, number)| parse_row(line).with_context(|| format!("line {number}"))).collect()
}

fn number(field: &str) -> Result<f64> {
    match field.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        _ => bail!("{field:?} is not a number"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROW: &str = "hall\t3\t0\t0\t24\t64\t0\t15\titem_quad\tdied\t1.50\n";

    fn results(rows: &str) -> String {
        format!("{}\toutcome\tseconds\n{rows}", TRIP_COLUMNS.join("\t"))
    }

    #[test]
    fn the_stock_bots_results_become_a_trip_list() {
        let expected = [Attempt { map: "hall".into(), trip: 3, outcome: Outcome::Died, seconds: 1.5 }];
        assert_eq!(parse_results(&results(ROW)).unwrap(), expected);
        assert_eq!(parse_trip_list(&results_as_trip_list(&results(ROW))).unwrap(), expected);
    }

    #[test]
    fn a_bad_table_is_refused_with_the_line_and_cause() {
        let error = |rows: &str| format!("{:#}", parse_results(&results(rows)).unwrap_err());
        assert_eq!(error("hall\t3\n"), "line 2: 2 fields in place of 11");
        assert_eq!(error(&ROW.replace("died", "won")), "line 2: unknown outcome \"won\"");
        assert_eq!(error(&ROW.replace("64", "far")), "line 2: \"far\" is not a number");
        assert_eq!(error(&ROW.repeat(2)), "line 3: the trip is listed twice");
        assert_eq!(
            parse_trip_list(&results(ROW)).unwrap_err().to_string(),
            "there is no stock_outcome column"
        );
    }

    #[test]
    fn joined_tables_have_one_header_and_only_whole_lines() {
        assert_eq!(concatenate(["", "head\n1\n2", "", "head\n3\n"]), "head\n1\n3\n");
    }
}
