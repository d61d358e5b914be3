//! Reads a referee's trip list, as editors and spreadsheets save it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ReaderBuilder, StringRecord};
use footwork::Vec3;

use crate::{arguments, load};

const MAX_BYTES: u64 = 1 << 26;
const COLUMNS: [&str; 8] = ["map", "trip", "start_x", "start_y", "start_z", "goal_x", "goal_y", "goal_z"];
const SEPARATORS: [u8; 4] = *b"\t,;|";
/// How far down the header may be, under titles and notes.
const MAX_TITLE_LINES: usize = 100;
const MAPS_TO_NAME: usize = 5;

pub struct Row {
    pub trip: u32,
    pub start: Vec3,
    pub goal: Vec3,
}

/// The rows for one map. It is an error if there are none.
pub fn read(path: &Path, map: &str) -> Result<Vec<Row>> {
    let text = load::decoded(&load::read(path, MAX_BYTES)?);
    parse(&text, &map_name(map)).with_context(|| path.display().to_string())
}

fn parse(text: &str, map: &str) -> Result<Vec<Row>> {
    let header = Header::find(text)?;
    let lines: Vec<&str> = text.lines().skip(header.line).collect();
    // A comment may hold an unmatched quotation mark, so it never reaches the table's reader.
    let body: String =
        lines.iter().flat_map(|line| [if is_comment(line) { " " } else { line }, "\n"]).collect();
    let (mut rows, mut others) = (Vec::new(), BTreeSet::new());
    for record in records(&body, header.separator) {
        let record = record?;
        let line = header.line + record.position().map_or(0, |position| position.line() as usize);
        let cells = header.columns.map(|column| record.get(column).unwrap_or_default().trim());
        let is_header_again = cells.map(column_name) == COLUMNS;
        if record.iter().all(|cell| cell.trim().is_empty()) || is_header_again {
            continue;
        }
        ensure!(!cells[0].is_empty(), "line {line}: map is missing");
        // Every row is checked, lest a damaged one be taken for another map's and dropped in silence.
        let row = row(cells).with_context(|| format!("line {line}"))?;
        match map_name(cells[0]) {
            name if name == map => rows.push(row),
            name => drop(others.insert(name)),
        }
    }
    if rows.is_empty() {
        ensure!(!others.is_empty(), "has a header, but no trips");
        let more = if others.len() > MAPS_TO_NAME { ", ..." } else { "" };
        let others = others.into_iter().take(MAPS_TO_NAME).collect::<Vec<_>>().join(", ");
        bail!(
            "has no trips on \"{map}\". If this level is one of its maps ({others}{more}), name it with --map"
        );
    }
    Ok(rows)
}

fn row(cells: [&str; 8]) -> Result<Row> {
    if let Some(column) = cells.iter().position(|cell| cell.is_empty()) {
        bail!("{} is missing", COLUMNS[column]);
    }
    let coordinate = |column: usize| {
        // 1,024 might be either of two numbers, so it is refused.
        let hint =
            if cells[column].contains(',') { "; write it with a decimal point and no commas" } else { "" };
        arguments::coordinate(cells[column]).map_err(|cause| anyhow!("{}: {cause}{hint}", COLUMNS[column]))
    };
    let point = |x: usize| anyhow::Ok(Vec3::new(coordinate(x)?, coordinate(x + 1)?, coordinate(x + 2)?));
    let trip = cells[1].parse::<f64>().ok().filter(|&trip| f64::from(trip as u32) == trip);
    let trip = trip.with_context(|| format!("trip: \"{}\" is not a whole number, zero or more", cells[1]))?;
    Ok(Row { trip: trip as u32, start: point(2)?, goal: point(5)? })
}

struct Header {
    /// Counting from 1.
    line: usize,
    separator: u8,
    /// Where each of `COLUMNS` is.
    columns: [usize; 8],
}

impl Header {
    fn find(text: &str) -> Result<Self> {
        ensure!(!text.trim().is_empty(), "is empty");
        let mut fewest_missing = COLUMNS.to_vec();
        let lines = (1..).zip(text.lines()).filter(|(_, text)| !is_comment(text)).take(MAX_TITLE_LINES);
        for (line, text) in lines {
            for separator in SEPARATORS {
                let Some(Ok(record)) = records(text, separator).next() else { continue };
                let names: Vec<String> = record.iter().map(column_name).collect();
                let count = |column: &str| names.iter().filter(|&name| name == column).count();
                let missing: Vec<&str> = COLUMNS.into_iter().filter(|column| count(column) == 0).collect();
                if missing.is_empty() {
                    if let Some(twice) = COLUMNS.into_iter().find(|column| count(column) > 1) {
                        bail!("line {line}: two columns are called {twice}");
                    }
                    let columns =
                        COLUMNS.map(|column| names.iter().take_while(|&name| name != column).count());
                    return Ok(Self { line, separator, columns });
                }
                if missing.len() < fewest_missing.len() {
                    fewest_missing = missing;
                }
            }
        }
        bail!("is not a trip list: it has no column called {}", fewest_missing.join(", "))
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes()).into_records()
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#')
}

fn column_name(cell: &str) -> String {
    cell.trim().to_lowercase().replace([' ', '-'], "_")
}

/// `maps/Arena.bsp` and `arena` are one map.
fn map_name(text: &str) -> String {
    let name = text.trim().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    name.strip_suffix(".bsp").unwrap_or(&name).to_owned()
}
