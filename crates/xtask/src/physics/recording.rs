//! Recordings of the real engine's player, and their input as intents.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use footwork::{Intent, Profile, Vec3};

const COLUMNS: &str = "trace\tmap\tframe\tforward\tright\tup\tbuttons\tpitch\tyaw\tx\ty\tz\tvx\tvy\tvz\t\
                       ground\tpm_flags\tpm_time\twaterlevel\t";
const FULL_MOVE: f32 = 127.0;
/// The least upward move that jumps.
const JUMP_MOVE: f32 = 10.0;
const NO_GROUND: u32 = 1023;
const FLAG_CROUCHED: u32 = 1;
const FLAG_JUMP_HELD: u32 = 2;

pub struct Recording {
    pub name: String,
    pub map: String,
    pub frames: Vec<Frame>,
}

/// One frame's input, and the state after it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// Forward, right and up.
    moves: Vec3,
    pitch: f32,
    yaw: f32,
    pub position: Vec3,
    pub velocity: Vec3,
    pub crouched: bool,
    /// How many thirds of the body are under water.
    pub water_level: u32,
    on_ground: bool,
    jump_held: bool,
}

impl Frame {
    /// What this frame's input asks of a player whose state is `before`.
    pub fn intent(&self, before: &Self, profile: &Profile) -> Intent {
        let swims = before.water_level >= 2;
        let (pitch, yaw) = (self.pitch.to_radians(), self.yaw.to_radians());
        let ahead = Vec3::new(yaw.cos(), yaw.sin(), 0.0);
        let right = ahead.cross(Vec3::Z);

        let mut intent = Intent::default();
        intent.facing = ahead * pitch.cos() - Vec3::Z * pitch.sin();
        intent.jump = self.moves.z >= JUMP_MOVE;
        intent.crouch = self.moves.z < 0.0;

        // The strongest key sets the speed, and all keys share it, but for a jump that has been used up.
        let is_spent = intent.jump && before.jump_held && before.on_ground && !swims;
        let moves = if is_spent { self.moves.with_z(0.0) } else { self.moves };
        let shares = moves.normalize_or_zero() * (moves.abs().max_element() / FULL_MOVE);
        let (forward, up) = if swims { (intent.facing, Vec3::Z) } else { (ahead, Vec3::ZERO) };
        intent.wish = (forward * shares.x + right * shares.y + up * shares.z) * profile.run_speed;
        intent
    }
}

pub fn parse(text: &str) -> Result<Vec<Recording>> {
    ensure!(text.starts_with(COLUMNS), "the first columns must be {}", COLUMNS.trim().replace('\t', ", "));
    let mut recordings = Vec::new();
    for (line, number) in text.lines().zip(1..).skip(1) {
        add_row(&mut recordings, line).with_context(|| format!("line {number}"))?;
    }
    Ok(recordings)
}

fn add_row(recordings: &mut Vec<Recording>, line: &str) -> Result<()> {
    let row: Vec<&str> = line.split('\t').collect();
    let vector = |first: usize| -> Result<Vec3> {
        Ok(Vec3::new(field(&row, first)?, field(&row, first + 1)?, field(&row, first + 2)?))
    };
    let (number, flags): (usize, u32) = (field(&row, 2)?, field(&row, 16)?);
    if number == 0 {
        recordings.push(Recording { name: row[0].to_owned(), map: row[1].to_owned(), frames: Vec::new() });
    }
    let recording = recordings.last_mut().filter(|last| last.name == row[0] && last.frames.len() == number);
    recording.with_context(|| format!("frame {number} is out of order"))?.frames.push(Frame {
        moves: vector(3)?,
        pitch: field(&row, 7)?,
        yaw: field(&row, 8)?,
        position: vector(9)?,
        velocity: vector(12)?,
        crouched: flags & FLAG_CROUCHED != 0,
        water_level: field(&row, 18)?,
        on_ground: field::<u32>(&row, 15)? != NO_GROUND,
        jump_held: flags & FLAG_JUMP_HELD != 0,
    });
    Ok(())
}

fn field<T: FromStr>(row: &[&str], index: usize) -> Result<T> {
    let text = row.get(index).context("there are too few fields")?;
    text.parse().ok().with_context(|| format!("{text:?} is not a number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_keys_ask_for_no_more_speed_than_one() {
        let diagonal = Frame { moves: Vec3::new(127.0, 127.0, 0.0), ..Frame::default() };
        let wish = diagonal.intent(&Frame::default(), &Profile::quake3()).wish;
        assert!(wish.abs_diff_eq(Vec3::new(1.0, -1.0, 0.0).normalize() * 320.0, 1e-3), "{wish}");
    }

    #[test]
    fn only_a_swimmer_goes_down_by_looking_down() {
        let dive = Frame { moves: Vec3::X * 127.0, pitch: 30.0, ..Frame::default() };
        let wish_at =
            |water_level| dive.intent(&Frame { water_level, ..Frame::default() }, &Profile::quake3()).wish;
        assert_eq!(wish_at(1), Vec3::X * 320.0);
        assert!((wish_at(2).z + 160.0).abs() < 1e-3);
    }

    #[test]
    fn a_missing_frame_is_refused_with_its_line() {
        let row = |frame: u32| format!("walk\thall\t{frame}{}\n", "\t0".repeat(16));
        let error = parse(&format!("{COLUMNS}\n{}{}", row(0), row(2))).err().unwrap();
        assert_eq!(format!("{error:#}"), "line 3: frame 2 is out of order");
    }
}
