use super::Profile;
use crate::level::Contents;

impl Profile {
    /// The names that [`preset`](Self::preset) knows.
    pub const PRESETS: &'static [&'static str] =
        &["quake", "quake2", "quake3", "doom", "doom3", "humanoid", "flyer", "half_life"];

    /// A preset by its name, in any letter case.
    pub fn preset(name: &str) -> Option<Self> {
        match name.trim().to_lowercase().as_str() {
            "quake" => Some(quake()),
            "quake2" => Some(quake2()),
            "quake3" => Some(Self::quake3()),
            "half_life" => Some(half_life()),
            "doom" => Some(doom()),
            "doom3" => Some(doom3()),
            "humanoid" => Some(Self::humanoid()),
            "flyer" => Some(flyer()),
            _ => None,
        }
    }

    /// A Quake III bot, as OpenArena plays: the player's body, to which bot clip is solid too.
    pub fn quake3() -> Self {
        Self {
            half_width: 15.0,
            bottom: -24.0,
            top: 32.0,
            crouched_top: 16.0,
            eye: 26.0,
            crouched_eye: 12.0,
            foothold: 0.0,
            step_height: 18.0,
            min_floor_normal: 0.7,
            gravity: 800.0,
            run_speed: 320.0,
            crouch_speed: 80.0,
            swim_speed: 160.0,
            climb_speed: 200.0,
            jump_speed: 270.0,
            water_jump_speed: 350.0,
            ground_acceleration: 10.0,
            air_acceleration: 1.0,
            air_speed_limit: f32::INFINITY,
            water_acceleration: 4.0,
            friction: 6.0,
            water_friction: 1.0,
            stop_speed: 100.0,
            breath: 12.0,
            safe_fall: 250.0,
            fall_cost: 1.0,
            slime_cost: 20.0,
            thrusts: false,
            eases: false,
            flies: false,
            monster: false,
            solid: vec![Contents::Solid, Contents::PlayerClip, Contents::BotClip],
        }
    }

    /// A person 1.8 tall, in metres, with the origin at the feet.
    pub fn humanoid() -> Self {
        Self {
            half_width: 0.3,
            bottom: 0.0,
            top: 1.8,
            crouched_top: 1.2,
            eye: 1.65,
            crouched_eye: 1.05,
            foothold: 0.3,
            step_height: 0.35,
            gravity: 9.81,
            run_speed: 5.0,
            crouch_speed: 1.5,
            swim_speed: 2.0,
            climb_speed: 2.0,
            jump_speed: 4.5,
            water_jump_speed: 6.5,
            stop_speed: 1.5,
            breath: 20.0,
            safe_fall: 4.0,
            fall_cost: 10.0,
            ..player()
        }
    }

    /// An upright capsule under a typical character controller, in metres, with the origin at the feet. `height` is
    /// the whole of it. It [eases](Self::eases) towards its wish, and runs and jumps as [`humanoid`](Self::humanoid)
    /// does until it is given the game's own numbers. It does not crouch, swim or climb.
    pub fn capsule(radius: f32, height: f32) -> Self {
        let person = Self::humanoid();
        let eye = height * (person.eye / person.top);
        Self {
            half_width: radius,
            foothold: radius,
            top: height,
            crouched_top: height,
            eye,
            crouched_eye: eye,
            swim_speed: 0.0,
            climb_speed: 0.0,
            water_jump_speed: 0.0,
            eases: true,
            ..person
        }
    }
}

fn player() -> Profile {
    Profile { half_width: 16.0, solid: vec![Contents::Solid, Contents::PlayerClip], ..Profile::quake3() }
}

fn quake() -> Profile {
    Profile {
        crouched_top: 32.0,
        eye: 22.0,
        crouched_eye: 22.0,
        swim_speed: 224.0,
        air_acceleration: 10.0,
        air_speed_limit: 30.0,
        water_acceleration: 10.0,
        friction: 4.0,
        water_friction: 1.5,
        safe_fall: 264.0,
        ..player()
    }
}

fn quake2() -> Profile {
    Profile {
        crouched_top: 4.0,
        eye: 22.0,
        crouched_eye: -2.0,
        run_speed: 300.0,
        crouch_speed: 100.0,
        swim_speed: 150.0,
        water_acceleration: 10.0,
        safe_fall: 190.0,
        ..player()
    }
}

/// The origin is at the centre of the standing body.
fn half_life() -> Profile {
    Profile {
        bottom: -36.0,
        top: 36.0,
        crouched_top: 0.0,
        eye: 28.0,
        crouched_eye: -6.0,
        crouch_speed: 106.0,
        swim_speed: 256.0,
        jump_speed: 268.3,
        safe_fall: 210.0,
        ..quake()
    }
}

/// Doom's thrust and friction a tic, as rates a second that give the same top speed.
fn doom() -> Profile {
    Profile {
        bottom: 0.0,
        top: 56.0,
        crouched_top: 56.0,
        eye: 41.0,
        crouched_eye: 41.0,
        step_height: 24.0,
        gravity: 1225.0,
        run_speed: 583.0,
        climb_speed: 0.0,
        jump_speed: 0.0,
        water_jump_speed: 0.0,
        ground_acceleration: 3.28125,
        air_acceleration: 0.0,
        friction: 3.28125,
        stop_speed: 2.1875,
        thrusts: true,
        safe_fall: f32::INFINITY,
        ..player()
    }
}

fn doom3() -> Profile {
    Profile {
        bottom: 0.0,
        top: 74.0,
        crouched_top: 38.0,
        eye: 68.0,
        crouched_eye: 32.0,
        step_height: 16.0,
        gravity: 1066.0,
        run_speed: 220.0,
        swim_speed: 110.0,
        climb_speed: 100.0,
        jump_speed: 319.9,
        monster: true,
        ..player()
    }
}

fn flyer() -> Profile {
    Profile {
        bottom: -16.0,
        top: 16.0,
        crouched_top: 16.0,
        eye: 0.0,
        crouched_eye: 0.0,
        step_height: 0.0,
        run_speed: 200.0,
        swim_speed: 200.0,
        climb_speed: 0.0,
        jump_speed: 0.0,
        water_jump_speed: 0.0,
        breath: f32::INFINITY,
        slime_cost: f32::INFINITY,
        flies: true,
        solid: vec![Contents::Solid, Contents::PlayerClip],
        ..player()
    }
}
