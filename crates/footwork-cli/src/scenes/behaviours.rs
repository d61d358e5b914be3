//! The levels of the shipped scripts. What happens in each is a scene file, in the crate's `scenes` folder.

use footwork_viewer::internal::Material::{Brass, Stone, Trim};
use footwork_viewer::internal::masonry::{column, drum, paving, roof, tower, windows};
use footwork_viewer::internal::{Site, point};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{Account, Setting};
use crate::frame::Watch;
use crate::play::Outcome;
use crate::scripted::Performance;

/// Each scene's name, opening sentence and file.
const SCENES: &[(&str, &str, &str)] = &[
    (
        "sentry",
        "A sentry leads a player through a street, and fights on the way:",
        include_str!("../../scenes/sentry.toml"),
    ),
    ("berserker", "A berserker charges a player, who dodges:", include_str!("../../scenes/berserker.toml")),
    ("follower", "A follower trails a player, with no route:", include_str!("../../scenes/follower.toml")),
    ("deathmatch", "Four bots collect, hunt, hide and shoot:", include_str!("../../scenes/deathmatch.toml")),
];

/// A street that winds between two houses.
pub fn street(site: &mut Site) {
    paving(site, [-768, 768], [-448, 448]);
    for (x, y) in [([-400, -208], [-448, 160]), ([176, 368], [-160, 448])] {
        tower(site, x, y, [0, 128]);
        windows(site, &[x[0] + 32, x[1] - 64], y[0], 24);
    }
    roof(site, Brass, [176, 368], [256, 448], [128, 220]);
    column(site, [660, -340], 20, [0, 120]);
    site.level.add_spawn("start", point(-640, -320, 24));
}

/// An open court, ringed with columns.
pub fn court(site: &mut Site) {
    paving(site, [-704, 704], [-576, 576]);
    for x in [-600, -200, 200, 600] {
        for y in [-500, 500] {
            column(site, [x, y], 24, [0, 140]);
        }
    }
    site.level.add_spawn("start", point(0, 0, 24));
}

/// A square with a fountain, four screens to hide behind, and items round the edge.
pub fn arena(site: &mut Site) {
    paving(site, [-768, 768], [-768, 768]);
    drum(site, Stone, [0, 0], 128, [0, 96]);
    drum(site, Brass, [0, 0], 48, [96, 150]);
    for (x, y) in [(1, 1), (-1, -1), (1, -1), (-1, 1)] {
        site.block(Trim, [x * 400 - 144, x * 400 + 144], [y * 400 - 16, y * 400 + 16], [0, 112]);
        site.block(Stone, [x * 400 - 16, x * 400 + 16], [y * 400 - 144, y * 400 + 144], [0, 104]);
        site.level.add_spawn("corner", point(x * 560, y * 560, 24));
        site.level.add_item("health", point(x * 280, y * 280, 16), 15.0);
        site.level.add_item("gem", point((x + y) * 320, (x - y) * 320, 16), 15.0);
    }
}

pub fn play(setting: &Setting, watch: Watch) -> Result<Account> {
    let &(name, opening, text) =
        SCENES.iter().find(|scene| scene.0 == setting.scene.name).context("the scene has no file")?;
    let mut performance = Performance::from_toml(name, text, Path::new(""), setting.shared)?;
    let chronicle = performance.play(watch);
    if let Some(failure) = chronicle.failures().next() {
        bail!(failure);
    }
    Ok(Account {
        outcome: Outcome::Arrived,
        opening: opening.to_owned(),
        lines: chronicle.lines(),
        summary: chronicle.summary(),
        cast: performance.cast,
        details: chronicle.to_json(),
    })
}
