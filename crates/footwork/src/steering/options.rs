use glam::Vec3;

use crate::geometry::Frame;

/// How a [`Steering`](crate::Steering) moves. They may differ from one frame to the next.
///
/// Lengths and speeds are in the game's units. The defaults that are quoted are for a body about 32 wide, and
/// scale with it. A number that is negative or not finite counts as its default.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SteerOptions {
    /// Distance a second. The default is the profile's `run_speed`.
    pub speed: Option<f32>,
    /// How fast a flyer climbs over an obstacle, or ducks under it. The default is 140.
    pub float_speed: Option<f32>,
    /// A waypoint this near has been reached. The default is 64.
    pub melee_range: Option<f32>,
    /// Multiplies the 16 to 32 steps of a detour. The default is 1.
    pub detour_factor: f32,
    /// The greatest turn towards the target in one step, in degrees. 0 is instant. The default is 10.
    pub angle_limit: f32,
    /// The same for a flyer's pitch. The default is 40.
    pub pitch_limit: f32,
    /// The call does nothing.
    pub dont_move: bool,
    /// Moves without changing its facing, but for the one frame in which it looks at a door to use it.
    pub no_direction_turn: bool,
    /// Holds its heading until it is blocked. After the detour it turns towards the target for 2 to 4 steps if
    /// `angle_limit` is 20, 3 to 6 if it is 10, 8 to 12 if it is 5, and otherwise not at all.
    pub no_random_turn: bool,
    /// Never seeks a detour.
    pub stop_if_blocked: bool,
    /// Never uses the door or button that blocks it.
    pub no_line_use: bool,
    /// Comes at the target by way of random waypoints.
    pub zigzag: bool,
    /// To a walker, a floor of another [`material`](crate::Contact::material) is a wall.
    pub stay_on_material: bool,
    /// A point to head for in place of the target, and instead of fleeing or wandering.
    pub chase_goal: Option<Vec3>,
    /// In wandering: a friend to follow instead.
    pub leader: Option<Vec3>,
    /// In moving away: heads straight from the threat, with no waypoints.
    pub flee_straight: bool,
    /// In moving away: prefers places that the threat cannot see.
    pub hide: bool,
    /// In moving away: prefers places with room all round.
    pub keep_off_walls: bool,
}

impl Default for SteerOptions {
    fn default() -> Self {
        Self {
            speed: None,
            float_speed: None,
            melee_range: None,
            detour_factor: 1.0,
            angle_limit: 10.0,
            pitch_limit: 40.0,
            dont_move: false,
            no_direction_turn: false,
            no_random_turn: false,
            stop_if_blocked: false,
            no_line_use: false,
            zigzag: false,
            stay_on_material: false,
            chase_goal: None,
            leader: None,
            flee_straight: false,
            hide: false,
            keep_off_walls: false,
        }
    }
}

const FLOAT_SPEED: f32 = 140.0;
const MELEE_RANGE: f32 = 64.0;
/// The most that a speed or a range can be, which bounds the work of a step.
const LARGEST_AMOUNT: f32 = 8192.0;

/// The options' numbers, made safe and put in the library's own units.
#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    pub speed: f32,
    pub float_speed: f32,
    pub melee_range: f32,
    pub detour_factor: f32,
    /// Degrees a step. 0 is instant.
    pub angle: f32,
    pub pitch: f32,
}

impl Limits {
    pub fn new(options: &SteerOptions, frame: Frame, run_speed: f32) -> Self {
        let defaults = SteerOptions::default();
        let sound = |value: f32| (value.is_finite() && value >= 0.0).then_some(value);
        let amount = |value: Option<f32>, default: f32| {
            value.and_then(sound).map_or(default, |value| value * frame.scale).min(LARGEST_AMOUNT)
        };
        Self {
            speed: amount(options.speed, run_speed),
            float_speed: amount(options.float_speed, FLOAT_SPEED),
            melee_range: amount(options.melee_range, MELEE_RANGE),
            detour_factor: sound(options.detour_factor).unwrap_or(defaults.detour_factor),
            angle: sound(options.angle_limit).unwrap_or(defaults.angle_limit),
            pitch: sound(options.pitch_limit).unwrap_or(defaults.pitch_limit),
        }
    }
}
