//! The `footwork` program. `docs/command-line.md` is its manual.

mod arguments;
mod bspc;
mod commands;
mod destination;
mod frame;
mod load;
mod output;
mod play;
mod progress;
mod replay;
mod scenes;
mod scripted;
mod trace;
mod trip_list;

use std::process::ExitCode;

use clap::Parser;

use arguments::Shared;
use commands::{Answer, Command};

/// Finds the ways through a 3D level, and takes a body along them.
#[derive(Parser)]
#[command(name = "footwork", version)]
#[command(after_help = "Exit status: 0 yes, 1 a well-founded no, 2 bad input or usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    let given: Vec<_> = std::env::args_os().skip(1).collect();
    let answer = if bspc::recognises(&given) {
        bspc::run(&given)
    } else {
        let Arguments { command, shared } = Arguments::parse();
        command.run(&shared)
    };
    match answer {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
