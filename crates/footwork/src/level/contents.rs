use std::ops::BitOr;

use serde::{Deserialize, Serialize};

/// What a volume of a level is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Contents {
    /// Stops bodies, sight and shots.
    Solid,
    /// Invisible, and solid to profiles that list it, as players' do.
    PlayerClip,
    /// Invisible, and solid to profiles that list it, as monsters' do.
    MonsterClip,
    /// Invisible, and solid to profiles that list it, as Quake III's bots' does.
    BotClip,
    /// Waded through or swum in.
    Water,
    /// Hurts. Routes wade through it at the profile's cost, and never swim in it.
    Slime,
    /// Kills. Routes keep out.
    Lava,
    /// Not solid. A body that touches it can climb.
    Ladder,
}

/// A set of [`Contents`], and properties of a solid. The bits are stored in `.nav` files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mask(u32);

impl Mask {
    pub const NONE: Self = Self(0);
    pub const SOLID: Self = Self(1);
    pub const PLAYER_CLIP: Self = Self(1 << 1);
    pub const MONSTER_CLIP: Self = Self(1 << 2);
    pub const BOT_CLIP: Self = Self(1 << 3);
    pub const WATER: Self = Self(1 << 4);
    pub const SLIME: Self = Self(1 << 5);
    pub const LAVA: Self = Self(1 << 6);
    pub const LADDER: Self = Self(1 << 7);
    pub const TRIGGER: Self = Self(1 << 8);
    /// Its top has no friction.
    pub const SLICK: Self = Self(1 << 9);
    /// Its top faces the outside of a sealed level, so nothing ever stands there.
    pub const OUTSIDE: Self = Self(1 << 10);
    /// Slime that is too shallow to slow a body. The three bits say how much it hurts.
    pub const FILM: Self = Self(7 << Self::FILM_SHIFT);
    const FILM_SHIFT: u32 = 16;
    /// Doom's floors take a multiple of 5 health every 32 tics.
    const FILM_UNIT: f32 = 5.0;
    const FILM_SECONDS: f32 = 32.0 / 35.0;
    pub const LIQUID: Self = Self(Self::WATER.0 | Self::SLIME.0 | Self::LAVA.0);

    pub fn of(contents: &[Contents]) -> Self {
        contents.iter().fold(Self::NONE, |mask, &one| mask | one.into())
    }

    /// A film of slime that takes about this much health every 32 tics.
    #[cfg(feature = "doom")]
    pub fn film(damage: f32) -> Self {
        Self::SLIME | Self(((damage / Self::FILM_UNIT).round().clamp(1.0, 7.0) as u32) << Self::FILM_SHIFT)
    }

    /// The health that its film takes in a second.
    pub fn film_damage(self) -> f32 {
        ((self.0 & Self::FILM.0) >> Self::FILM_SHIFT) as f32 * Self::FILM_UNIT / Self::FILM_SECONDS
    }

    pub fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    #[cfg(any(feature = "doom", feature = "quake3"))]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl From<Contents> for Mask {
    fn from(contents: Contents) -> Self {
        match contents {
            Contents::Solid => Self::SOLID,
            Contents::PlayerClip => Self::PLAYER_CLIP,
            Contents::MonsterClip => Self::MONSTER_CLIP,
            Contents::BotClip => Self::BOT_CLIP,
            Contents::Water => Self::WATER,
            Contents::Slime => Self::SLIME,
            Contents::Lava => Self::LAVA,
            Contents::Ladder => Self::LADDER,
        }
    }
}
