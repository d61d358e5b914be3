//! The referee's command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, value_parser};

#[derive(Args)]
pub struct Options {
    /// The maps to play [default: all in the trip list]
    #[arg(value_name = "MAP")]
    pub maps: Vec<String>,

    /// Play the stock bot, in place of footwork's agent
    #[arg(long, conflicts_with = "agent")]
    pub stock: bool,
    /// Play this shell command, in place of footwork's agent
    #[arg(long, value_name = "CMD", value_parser = NonEmptyStringValueParser::new())]
    pub agent: Option<String>,
    /// Give the stock bot the MAP.aas files in this folder, in place of the game's
    #[arg(long, value_name = "DIR", requires = "stock", conflicts_with = "agent")]
    pub aas_dir: Option<PathBuf>,
    /// The length of a frame, in milliseconds
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u16).range(1..=200))]
    pub frame_ms: u16,
    /// How many maps to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    pub jobs: NonZeroUsize,

    /// The trip list [default: referee/trips.tsv]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "count", "save_trips"])]
    pub trips: Option<PathBuf>,
    /// Draw a fresh trip list, and play the stock bot on it first
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many trips to draw on each map
    #[arg(long, value_name = "N", requires = "seed", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub count: u16,
    /// Write the fresh list, for use with --trips
    #[arg(long, value_name = "FILE", requires = "seed")]
    pub save_trips: Option<PathBuf>,

    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
    /// List the trips that did not arrive, before the figures
    #[arg(long)]
    pub failures: bool,
    /// Write each trip's outcome and time
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write each trip's end point, damage and cause of death, and how the stock bot moved
    #[arg(long, value_name = "FILE")]
    pub detail: Option<PathBuf>,
    /// Write every frame's input and state
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write the server's console, with the agent's standard error
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Time the stock bot library's queries and the engine's traces
    #[arg(long)]
    pub bench: bool,

    /// Exit with status 1 if arrived_where_stock_does is below this share, from 0 to 1
    #[arg(long, value_name = "F", value_parser = parse_share)]
    pub min_arrived: Option<f64>,
    /// Exit with status 1 if more trips than this end in death
    #[arg(long, value_name = "N")]
    pub max_deaths: Option<usize>,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}
