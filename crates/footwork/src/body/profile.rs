use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use toml_parser::lexer::TokenKind;

use crate::error::{Error, Result, ensure};
use crate::files;
use crate::level::Contents;

const FORMAT_VERSION: i64 = 1;
const MAX_FILE_BYTES: u64 = 1 << 16;
/// Keeps [`Profile::to_toml`] within the size that can be read back.
const MAX_SOLIDS: usize = 256;

/// A body's size and abilities, in the level's units and seconds. It is all that the compiler is told.
///
/// Start from a preset and change what differs:
///
/// ```
/// let mut brute = footwork::Profile::quake3();
/// brute.half_width = 48.0;
/// brute.jump_speed = 0.0;
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Profile {
    /// Half the side of the body's square box.
    pub half_width: f32,
    /// The height of the box's bottom, from the origin.
    pub bottom: f32,
    /// The height of the box's top, from the origin.
    pub top: f32,
    /// The same when crouched. A body cannot crouch unless this is below `top`.
    pub crouched_top: f32,
    /// The height of the eyes, from the origin.
    pub eye: f32,
    /// The same when crouched.
    pub crouched_eye: f32,
    /// How much floor the body needs, measured in from its side: 0 for a box, `half_width` for a capsule. Areas end,
    /// and leaps must land, that much farther from a fall; but the middle quarter of the body is always enough.
    pub foothold: f32,
    /// The highest step that it walks up.
    pub step_height: f32,
    /// The least upward part of a walkable floor's normal.
    pub min_floor_normal: f32,
    /// Downward acceleration, unless the level sets its own.
    pub gravity: f32,
    /// Top speed on the ground, or in flight.
    pub run_speed: f32,
    /// Top speed when crouched.
    pub crouch_speed: f32,
    /// Top speed in water. 0 if it cannot swim.
    pub swim_speed: f32,
    /// Speed on a ladder. 0 if it cannot climb.
    pub climb_speed: f32,
    /// Upward speed at the start of a jump. 0 if it cannot jump.
    pub jump_speed: f32,
    /// Upward speed of the leap out of water at a low bank. 0 if it has none.
    pub water_jump_speed: f32,
    /// On the ground it gains this many times the wished speed each second, up to that speed.
    pub ground_acceleration: f32,
    /// The same in the air.
    pub air_acceleration: f32,
    /// Air control adds no speed along the wish past this.
    pub air_speed_limit: f32,
    /// The same as `ground_acceleration`, in water.
    pub water_acceleration: f32,
    /// On the ground it loses this many times its speed each second.
    pub friction: f32,
    /// The same in water, for each third of the body that is under.
    pub water_friction: f32,
    /// Below this speed, friction brakes as it does at this speed.
    pub stop_speed: f32,
    /// Seconds under water before it starts to drown.
    pub breath: f32,
    /// Falls from up to this height do no harm.
    pub safe_fall: f32,
    /// Seconds that a route will spend to avoid a fall of twice `safe_fall`. Infinite forbids harmful falls.
    pub fall_cost: f32,
    /// Seconds that a route will spend to avoid a second in shallow slime. Infinite forbids slime.
    pub slime_cost: f32,
    /// It moves as Doom's player does. Its wish is a thrust that only friction limits, so `ground_acceleration` should
    /// equal `friction`; it steps only as high as it must; and it drops off a ledge with a head start.
    pub thrusts: bool,
    /// It moves as most engines' character controllers do. Its wish is the velocity to have, and its own goes straight
    /// towards that, by the acceleration times `run_speed` each second. Friction, `stop_speed`, `air_speed_limit` and
    /// `thrusts` play no part.
    pub eases: bool,
    /// It flies, and ignores gravity.
    pub flies: bool,
    /// Its agents start in [`Style::monster`](crate::Style::monster).
    pub monster: bool,
    /// What stops it.
    pub solid: Vec<Contents>,
}

impl Profile {
    /// Reads a profile in TOML. Its keys are this type's fields, and `base`: the preset that gives the rest
    /// (`quake3` if it is left out). Unless its keys say otherwise, a resized capsule is still a capsule, and a
    /// body that could not crouch still cannot.
    ///
    /// # Errors
    /// Names the line, the key and what was expected there. A blank text is refused.
    pub fn from_toml(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        ensure!(!text.trim().is_empty(), "is empty");
        ensure!(text.len() as u64 <= MAX_FILE_BYTES, "is larger than the limit of {MAX_FILE_BYTES} bytes");
        let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let on_line = |line: usize, error: Error| error.at(format_args!("line {line}"));
        // The parser limits dotted keys and braces apart. Together they nest deep enough to overflow a stack.
        let mut tokens = toml_parser::Source::new(text).lex();
        if let Some(brace) = tokens.find(|token| token.kind() == TokenKind::LeftCurlyBracket) {
            return Err(on_line(
                line_at(brace.span().start()),
                Error::new("no value of a profile is a table"),
            ));
        }
        let table: BTreeMap<toml::Spanned<String>, toml::Value> = toml::from_str(text).map_err(|error| {
            on_line(line_at(error.span().map_or(0, |span| span.start)), Error::new(error.message()))
        })?;
        let mut given: Vec<(usize, String, toml::Value)> = table
            .into_iter()
            .map(|(key, value)| {
                (line_at(key.span().start), key.get_ref().trim().to_lowercase(), tidied(value))
            })
            .collect();
        // The version and the base decide how the rest is read.
        given.sort_by_key(|(line, key, _)| (key != "version", key != "base", *line));
        let line_of = |wanted: &str| given.iter().find(|(_, key, _)| key == wanted).map(|entry| entry.0);

        let (mut base, mut profile) = (Self::quake3(), Self::quake3());
        for (line, key, value) in &given {
            let read = || {
                ensure!(line_of(key) == Some(*line), "\"{key}\" is given twice");
                profile.with_key(key, value)
            };
            profile = read().map_err(|error| on_line(*line, error))?;
            if key == "base" {
                base = profile.clone();
            }
        }
        if base.crouched_top >= base.top && line_of("crouched_top").is_none() {
            profile.crouched_top = profile.top;
        }
        if base.foothold == base.half_width && line_of("foothold").is_none() {
            profile.foothold = profile.half_width;
        }
        profile.validate().map_err(|error| {
            // Each such message starts with its key. One that was not given is out of range for the body's size.
            let message = error.to_string();
            let suspects = message.split(' ').take(1).chain(["half_width", "bottom"]);
            match suspects.filter_map(line_of).next() {
                Some(line) => on_line(line, error),
                None => error,
            }
        })?;
        Ok(profile)
    }

    fn with_key(&self, key: &str, value: &toml::Value) -> Result<Self> {
        if key == "version" {
            ensure!(value.is_integer(), "version must be a whole number, not {value}");
            let is_known = value.as_integer() == Some(FORMAT_VERSION);
            ensure!(is_known, "is a version {value} profile, and only version {FORMAT_VERSION} is read");
            return Ok(self.clone());
        }
        if key == "base" {
            return value.as_str().and_then(Self::preset).ok_or_else(|| {
                Error::new(format_args!("base: {value} is not one of {}", Self::PRESETS.join(", ")))
            });
        }
        let mut table = toml::Table::try_from(self).map_err(Error::new)?;
        let known = || table.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        ensure!(table.contains_key(key), "\"{key}\" is not a profile's key. They are: base, {}", known());
        table.insert(key.to_owned(), value.clone());
        table.try_into().map_err(|error: toml::de::Error| {
            Error::new(error.message().replace("expected f32", "expected a number")).at(key)
        })
    }

    /// Reads a TOML file, as [`from_toml`](Self::from_toml) does.
    ///
    /// # Errors
    /// Names the file too.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let bytes = files::read(path.as_ref(), MAX_FILE_BYTES)?;
        Self::from_toml(&files::text(&bytes)).map_err(|error| error.in_file(path.as_ref()))
    }

    /// The whole profile as TOML, which [`from_toml`](Self::from_toml) reads back exactly.
    pub fn to_toml(&self) -> String {
        format!("version = {FORMAT_VERSION}\n{}", toml::to_string(self).unwrap_or_default())
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let within = |key: &str, value: f32, least: f32, most: f32| {
            ensure!((least..=most).contains(&value), "{key} must be from {least} to {most}, not {value}");
            Ok(())
        };
        within("half_width", self.half_width, 1e-3, 1e5)?;
        // The other limits are generous multiples of the body's size, which keep every search finite.
        let width = self.half_width * 2.0;
        let (length, speed) = (width * 64.0, width * 512.0);
        within("bottom", self.bottom, -length, length)?;
        within("top", self.top, self.bottom + width / 16.0, self.bottom + length)?;
        within("crouched_top", self.crouched_top, self.bottom + width / 16.0, f32::MAX)?;
        within("eye", self.eye, -length, length)?;
        within("crouched_eye", self.crouched_eye, -length, length)?;
        within("foothold", self.foothold, 0.0, self.half_width)?;
        within("step_height", self.step_height, 0.0, length)?;
        within("min_floor_normal", self.min_floor_normal, 0.2, 1.0)?;
        within("gravity", self.gravity, width / 16.0, width * 4096.0)?;
        within("run_speed", self.run_speed, width / 16.0, speed)?;
        within("crouch_speed", self.crouch_speed, 0.0, speed)?;
        within("swim_speed", self.swim_speed, 0.0, speed)?;
        within("climb_speed", self.climb_speed, 0.0, speed)?;
        within("jump_speed", self.jump_speed, 0.0, speed)?;
        within("water_jump_speed", self.water_jump_speed, 0.0, speed)?;
        within("air_speed_limit", self.air_speed_limit, 0.0, f32::INFINITY)?;
        within("stop_speed", self.stop_speed, 0.0, speed)?;
        within("ground_acceleration", self.ground_acceleration, 0.1, 1e4)?;
        within("air_acceleration", self.air_acceleration, 0.0, 1e4)?;
        within("water_acceleration", self.water_acceleration, 0.1, 1e4)?;
        within("friction", self.friction, 0.0, 1e4)?;
        within("water_friction", self.water_friction, 0.0, 1e4)?;
        within("breath", self.breath, 0.0, f32::INFINITY)?;
        within("safe_fall", self.safe_fall, width / 16.0, f32::INFINITY)?;
        within("fall_cost", self.fall_cost, 0.0, f32::INFINITY)?;
        within("slime_cost", self.slime_cost, 0.0, f32::INFINITY)?;
        ensure!(self.solid.contains(&Contents::Solid), "solid must list \"solid\"");
        ensure!(self.solid.len() <= MAX_SOLIDS, "solid lists more than the limit of {MAX_SOLIDS} names");
        Ok(())
    }
}

/// Names read the same in any letter case.
fn tidied(value: toml::Value) -> toml::Value {
    match value {
        toml::Value::String(name) => toml::Value::String(name.trim().to_lowercase()),
        toml::Value::Array(values) => toml::Value::Array(values.into_iter().map(tidied).collect()),
        other => other,
    }
}
