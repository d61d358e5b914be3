//! An intent as Quake III's user command: three keys, view angles and buttons.

use std::fmt;

use footwork::{Intent, UpAxis, Vec3};

const FULL_MOVE: f32 = 127.0;
/// The least upward move that is a jump. All keys share the speed, so more would slow the body.
const JUMP_MOVE: i32 = 10;
const STEEPEST_PITCH: f32 = 85.0;

#[derive(Debug, PartialEq)]
pub struct UserCommand {
    /// Forward, right and up.
    moves: [i32; 3],
    pitch: f32,
    yaw: f32,
    fire: bool,
}

impl UserCommand {
    pub fn new(intent: &Intent, swims: bool, run_speed: f32) -> Self {
        let (pitch, yaw) =
            (intent.pitch(UpAxis::Z).clamp(-STEEPEST_PITCH, STEEPEST_PITCH), intent.yaw(UpAxis::Z));
        let ahead = Vec3::new(yaw.to_radians().cos(), yaw.to_radians().sin(), 0.0);
        let mut keys = Vec3::new(intent.wish.dot(ahead), intent.wish.dot(ahead.cross(Vec3::Z)), 0.0);
        if swims {
            // In water, the forward key moves the body along its view.
            keys.x /= pitch.to_radians().cos();
            keys.z = intent.wish.z + keys.x * pitch.to_radians().sin();
        }
        // The strongest key sets the speed.
        let strongest = (keys.length() / run_speed).min(1.0) * FULL_MOVE;
        let mut moves =
            (keys * strongest / keys.abs().max_element().max(1e-6)).round().to_array().map(|key| key as i32);
        if intent.jump && !swims {
            moves[2] = JUMP_MOVE;
        } else if intent.crouch {
            moves[2] = moves[2].min(-1);
        }
        Self { moves, pitch, yaw, fire: intent.fire }
    }
}

impl fmt::Display for UserCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [forward, right, up] = self.moves;
        write!(f, "{forward} {right} {up} {} {} {}", self.pitch, self.yaw, u8::from(self.fire))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(wish: [f32; 3], facing: [f32; 3], swims: bool) -> [i32; 3] {
        let mut intent = Intent::default();
        (intent.wish, intent.facing) = (wish.into(), Vec3::from(facing).normalize());
        UserCommand::new(&intent, swims, 320.0).moves
    }

    #[test]
    fn the_strongest_key_carries_the_whole_speed() {
        assert_eq!(moves([0.0, 320.0, 0.0], [0.0, 1.0, 0.0], false), [127, 0, 0]);
        assert_eq!(moves([226.3, -226.3, 0.0], [1.0, 0.0, 0.0], false), [127, 127, 0]);
        assert_eq!(moves([-80.0, 0.0, 0.0], [1.0, 0.0, 0.0], false), [-32, 0, 0]);
    }

    #[test]
    fn a_swimmer_goes_along_its_view_with_the_forward_key_alone() {
        assert_eq!(moves([96.0, 0.0, 128.0], [0.6, 0.0, 0.8], true)[1..], [0, 0]);
        assert_eq!(moves([0.0, 0.0, 320.0], [1.0, 0.0, 0.0], true), [0, 0, 127]);
    }
}
