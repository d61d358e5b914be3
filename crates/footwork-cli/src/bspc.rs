//! The command line of bspc, as level editors call it: `footwork -bsp2aas LEVEL.bsp`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::arguments::Shared;
use crate::commands::{Answer, export};

/// What these ask for is always done.
const NEEDLESS: [&str; 2] = ["-forcesidesvisible", "-optimize"];
const TAKEN: [&str; 3] = ["-bsp2aas", "-output", "-threads"];
/// bspc's other switches, and why they are not taken.
const REFUSED: [(&[&str], &str); 6] = [
    (&["-reach", "-cluster", "-aasopt"], "the whole file is made in one go, so run -bsp2aas again"),
    (&["-aasinfo"], "-bsp2aas prints what is in the file, and `footwork view F.aas -o F.html` shows it"),
    (
        &["-bsp2map", "-map2bsp", "-map2aas", "-aasall", "-entlist", "-texinfo"],
        "footwork only makes an .aas file from a .bsp",
    ),
    (&["-grapplereach"], "footwork writes no links for the grappling hook or for weapon jumps"),
    (&["-cfg"], "the boxes and the physics are always Quake III's"),
    (
        &[
            "-noverbose",
            "-breadthfirst",
            "-breath",
            "-nobrushmerge",
            "-noliquids",
            "-freetree",
            "-nocsg",
            "-capsule",
        ],
        "footwork has no such setting, so leave it out",
    ),
];

fn lower(argument: &OsStr) -> String {
    argument.to_string_lossy().to_lowercase()
}

/// Whether the arguments are bspc's. None of footwork's own starts with one dash and a word.
pub fn recognises(arguments: &[OsString]) -> bool {
    let is_switch = |argument: &OsString| {
        let known = REFUSED.iter().flat_map(|refused| refused.0).chain(&NEEDLESS).chain(&TAKEN);
        known.into_iter().any(|switch| *switch == lower(argument))
    };
    arguments.first().is_some_and(|first| lower(first).starts_with('-')) && arguments.iter().any(is_switch)
}

pub fn run(arguments: &[OsString]) -> Result<Answer> {
    let (mut levels, mut output, mut threads) = (Vec::new(), None, None);
    let is_value = |argument: &&OsString| !lower(argument).starts_with('-');
    let mut arguments = arguments.iter().peekable();
    let mut has_command = false;
    while let Some(argument) = arguments.next() {
        let switch = lower(argument);
        let mut value =
            |what: &str| arguments.next_if(is_value).with_context(|| format!("{switch} needs {what}"));
        match switch.as_str() {
            "-bsp2aas" => has_command = true,
            "-output" => output = Some(PathBuf::from(value("a folder")?)),
            "-threads" => {
                let count = value("a number")?.to_string_lossy();
                let valid = count.parse().ok().filter(|count| (1..=256).contains(count));
                threads = Some(
                    valid.with_context(|| format!("-threads: \"{count}\" is not a number from 1 to 256"))?,
                );
            }
            switch if NEEDLESS.contains(&switch) => {}
            switch if !switch.starts_with('-') => levels.push(with_extension(Path::new(argument))),
            switch => match REFUSED.iter().find(|refused| refused.0.contains(&switch)) {
                Some((_, why)) => bail!("bspc's {switch} is not supported: {why}"),
                None => bail!(
                    "{switch} is not a switch of -bsp2aas, which takes -output, -threads, -forcesidesvisible and -optimize"
                ),
            },
        }
    }
    ensure!(has_command && !levels.is_empty(), "name the level, as in `footwork -bsp2aas LEVEL.bsp`");
    let is_file =
        |path: &&PathBuf| !path.is_dir() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("aas"));
    let file = output.as_ref().filter(is_file);
    ensure!(file.is_none() || levels.len() == 1, "with several levels, -output needs a folder");

    let shared = Shared { profile: None, threads, json: false };
    for level in levels {
        let beside = level.with_extension("aas");
        let in_folder = output.as_ref().zip(beside.file_name()).map(|(folder, name)| folder.join(name));
        let output = file.cloned().or(in_folder).unwrap_or(beside);
        export::run(&export::Options { level, map: None, output }, &shared)?;
    }
    Ok(Answer::Yes)
}

/// Some editors pass the source's name, or the bare name, for the level that was compiled from it.
fn with_extension(level: &Path) -> PathBuf {
    let compiled = level.with_extension("bsp");
    let stands_for_it = level.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("map"));
    if stands_for_it && compiled.is_file() { compiled } else { level.to_owned() }
}
