//! The lines that the referee sends.

use anyhow::{Context, Result, bail};
use footwork::{Body, MoverId, Vec3};

const IN_THE_AIR: f32 = -1.0;
const CROUCHED_FLAG: u32 = 1;
const SWIMMING_LEVEL: f32 = 2.0;

pub enum Message {
    Map { frame_seconds: f32 },
    Trip { goal: Vec3 },
    State(State),
    End,
}

pub struct State {
    pub body: Body,
    pub swims: bool,
    pub movers: Vec<(MoverId, Vec3)>,
}

impl Message {
    pub fn parse(line: &str) -> Result<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let number =
            |index: usize| -> Result<f32> { Ok(words.get(index).context("it is too short")?.parse()?) };
        let vector = |index: usize| -> Result<Vec3> {
            Ok(Vec3::new(number(index)?, number(index + 1)?, number(index + 2)?))
        };
        Ok(match words.first().copied() {
            Some("map") => Self::Map { frame_seconds: number(2)? / 1000.0 },
            Some("trip") => Self::Trip { goal: vector(5)? },
            Some("state") => {
                let mut body = Body::at(vector(2)?);
                body.velocity = vector(5)?;
                body.on_ground = number(10)? != IN_THE_AIR;
                body.crouched = number(11)? as u32 & CROUCHED_FLAG != 0;
                body.health = number(14)?;
                let mover =
                    |index: usize| Ok((MoverId::from_number(number(index)? as u32), vector(index + 1)?));
                let movers = (16..words.len()).step_by(4).map(mover).collect::<Result<_>>()?;
                Self::State(State { body, swims: number(13)? >= SWIMMING_LEVEL, movers })
            }
            Some("end") => Self::End,
            _ => bail!("it is of no known kind"),
        })
    }
}
