//! `footwork aim`

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use footwork::{
    AimMode, AimTarget, Aimer, Hitbox, LevelTracer, Profile, Shot, ShotKind, Skill, ThingId, Vec3, Weapon,
    World,
};
use serde_json::{Value, json};

use super::Answer;
use crate::arguments::{self, Shared, Source, amount, number_within, rate};
use crate::frame::Clock;
use crate::load::Loaded;
use crate::output::{self, rounded};
use crate::play::{DEFAULT_HZ, TIME_LIMIT, upward};

const TARGET: ThingId = ThingId(0);

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The muzzle
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::point)]
    from: Vec3,
    /// The origin of the target, a body of the profile's size
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::point)]
    at: Vec3,
    /// Half the side of the shot's cube
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = amount)]
    radius: f32,
    /// The shot's speed [default: it arrives at once]
    #[arg(long, value_name = "S", value_parser = rate)]
    speed: Option<f32>,
    /// The shot's downward acceleration
    #[arg(long, value_name = "G", default_value_t = 0.0, value_parser = amount)]
    gravity: f32,
    /// The velocity that the target keeps
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::point)]
    target_velocity: Option<Vec3>,
    /// The target's downward acceleration. With one, it falls, lands and follows the floor
    #[arg(long, value_name = "G", default_value_t = 0.0, value_parser = amount)]
    target_gravity: f32,
    /// The blast's radius. With one, the shot may burst near a hidden target
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = amount)]
    splash: f32,
    /// How to look for a part of the target that shows
    #[arg(long, value_enum, default_value = "exposed")]
    mode: Mode,
    /// Decides the error, and the elfbot mode's tries
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    shooter: Shooter,
}

#[derive(Args)]
#[command(next_help_heading = "Skill")]
struct Shooter {
    /// The most that the aim wanders off its mark
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0)]
    #[arg(value_parser = |text: &str| number_within(text, 0.0, 90.0))]
    error: f32,
    /// The wait before turning and firing
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    #[arg(value_parser = |text: &str| number_within(text, 0.0, 10.0))]
    reaction_time: f32,
    /// The most that the weapon turns in a second [default: no limit]
    #[arg(long, value_name = "DEGREES", requires = "facing", value_parser = rate)]
    turn_speed: Option<f32>,
    /// Where the weapon points at first [default: at the target]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::direction)]
    facing: Option<Vec3>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// The middle of what shows
    Exposed,
    /// SkinSki's ELFBot routine: the centre, then 25 random tries
    Elfbot,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let weapon = options.weapon()?;
    let Loaded { level, profile, .. } = &Loaded::open(&options.source, shared)?;
    let target = options.target(profile, upward(level.up_axis()));
    let mut hitbox = Hitbox::new(TARGET, target.centre, target.half_size);
    hitbox.velocity = target.velocity;
    let (world, hitboxes) = (World::new(level), [hitbox]);
    let tracer = LevelTracer::new(level, &hitboxes).with_world(&world);

    // The scene is held still while the shooter reacts and turns.
    let (mut aimer, mut clock) = (options.aimer(), Clock::new(DEFAULT_HZ));
    let mut shot = aimer.aim(&tracer, &weapon, options.from, &target, 0.0);
    while shot.outcome.is_ok() && !shot.fire && clock.seconds() < TIME_LIMIT {
        shot = aimer.aim(&tracer, &weapon, options.from, &target, clock.tick());
    }
    let fires_after = shot.fire.then(|| clock.seconds());
    if shared.json {
        output::line(to_json(&shot, fires_after))?;
    } else {
        output::line(to_text(&shot, fires_after))?;
    }
    Ok(shot.outcome.is_ok().into())
}

impl Options {
    fn weapon(&self) -> Result<Weapon> {
        ensure!(
            self.gravity == 0.0 || self.speed.is_some(),
            "--gravity needs --speed: an instant shot cannot fall"
        );
        let mut weapon = self.speed.map_or_else(Weapon::hitscan, Weapon::projectile);
        (weapon.radius, weapon.gravity, weapon.blast_radius) = (self.radius, self.gravity, self.splash);
        Ok(weapon)
    }

    fn target(&self, profile: &Profile, up: Vec3) -> AimTarget {
        let centre = self.at + up * profile.bottom.midpoint(profile.top);
        let half_size = (Vec3::ONE - up) * profile.half_width + up * (profile.top - profile.bottom) / 2.0;
        let mut target = AimTarget::new(TARGET, centre, half_size);
        (target.velocity, target.gravity) = (self.target_velocity.unwrap_or_default(), self.target_gravity);
        target
    }

    fn aimer(&self) -> Aimer {
        let (mut aimer, mut skill) = (Aimer::new(self.seed), Skill::default());
        aimer.set_mode(match self.mode {
            Mode::Exposed => AimMode::Exposed,
            Mode::Elfbot => AimMode::Elfbot,
        });
        (skill.error, skill.reaction_time) = (self.shooter.error, self.shooter.reaction_time);
        skill.turn_speed = self.shooter.turn_speed.unwrap_or(skill.turn_speed);
        aimer.set_skill(skill);
        if let Some(facing) = self.shooter.facing {
            aimer.set_facing(facing);
        }
        aimer
    }
}

fn kind_name(kind: ShotKind) -> &'static str {
    match kind {
        ShotKind::HighArc => "high_arc",
        ShotKind::Splash => "splash",
        _ => "direct",
    }
}

/// The usual three decimals would miss a narrow gap at a distance.
fn precise(direction: Vec3) -> [f64; 3] {
    direction.to_array().map(|axis| (f64::from(axis) * 1e7).round() / 1e7 + 0.0)
}

fn to_json(shot: &Shot, fires_after: Option<f64>) -> Value {
    json!({
        "clear": shot.outcome.is_ok(),
        "direction": precise(shot.direction),
        "reason": shot.outcome.err().map(|why| why.to_string()),
        "kind": shot.outcome.ok().map(kind_name),
        "seconds": shot.outcome.ok().map(|_| rounded(shot.seconds)),
        "facing": precise(shot.facing),
        "fires_after": fires_after.map(rounded),
    })
}

fn to_text(shot: &Shot, fires_after: Option<f64>) -> String {
    let kind = match shot.outcome {
        Ok(kind) => kind_name(kind).replace('_', " "),
        Err(why) => return format!("No clear shot: {why}."),
    };
    let along = |direction| {
        let [x, y, z] = precise(direction);
        format!("along ({x:.5}, {y:.5}, {z:.5})")
    };
    let flight =
        if shot.seconds > 0.0 { format!(", landing after {:.2} s", shot.seconds) } else { String::new() };
    let shooter = match fires_after {
        None => " The shooter does not fire within a minute.".to_owned(),
        Some(0.0) if shot.facing.abs_diff_eq(shot.direction, 1e-5) => String::new(),
        Some(wait) => format!(" The shooter fires after {wait:.2} s, {}.", along(shot.facing)),
    };
    format!("Clear: a {kind} shot {}{flight}.{shooter}", along(shot.direction))
}
