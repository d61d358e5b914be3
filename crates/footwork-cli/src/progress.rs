//! A progress bar for long compiles.

use std::io::{IsTerminal, stderr};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use footwork::CompileOptions;
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::Shared;

/// A bar that came and went sooner would only flicker.
const QUIET_SPELL: Duration = Duration::from_millis(400);
const STEPS: u64 = 1000;

/// Gives `compile` the options that the user asked for, and shows its progress on a terminal.
pub fn compiling<T>(shared: &Shared, compile: impl FnOnce(CompileOptions) -> T) -> T {
    let (started, bar) = (Instant::now(), OnceLock::new());
    let report = |share: f32| {
        if started.elapsed() >= QUIET_SPELL {
            let bar = bar.get_or_init(new_bar);
            // Threads report out of order.
            bar.set_position(bar.position().max((share * STEPS as f32) as u64));
        }
    };
    let options = CompileOptions::default().threads(shared.threads.map_or(0, usize::from));
    let result = compile(if stderr().is_terminal() { options.progress(&report) } else { options });
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    result
}

fn new_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("Compiling [{bar:40}] {percent}%").expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style.progress_chars("=> "))
}
