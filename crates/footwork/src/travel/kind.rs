use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// A way of getting from one area to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkKind {
    /// Over a floor, with steps and slopes.
    Walk,
    /// The same under a low ceiling.
    Crouch,
    /// Off a ledge.
    Drop,
    /// A jump up onto a ledge.
    Barrier,
    /// A jump across a gap.
    Jump,
    /// Through water, or into or out of it at a shore.
    Swim,
    /// A leap out of water onto a bank.
    WaterJump,
    /// Up or down a ladder.
    Ladder,
    /// Onto a lift, or a ride on it and off.
    Lift,
    /// The same for a platform that moves by itself.
    Platform,
    /// Through a teleporter.
    Teleport,
    /// From a jump pad, or several in a row.
    JumpPad,
    /// Through the air, for a body that flies.
    Fly,
    /// One that the game added, and performs itself.
    Custom,
}

impl LinkKind {
    /// Every kind.
    pub const ALL: &'static [Self] = &[
        Self::Walk,
        Self::Crouch,
        Self::Drop,
        Self::Barrier,
        Self::Jump,
        Self::Swim,
        Self::WaterJump,
        Self::Ladder,
        Self::Lift,
        Self::Platform,
        Self::Teleport,
        Self::JumpPad,
        Self::Fly,
        Self::Custom,
    ];

    /// Its name on the command line and in JSON, such as `jump_pad`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Crouch => "crouch",
            Self::Drop => "drop",
            Self::Barrier => "barrier",
            Self::Jump => "jump",
            Self::Swim => "swim",
            Self::WaterJump => "water_jump",
            Self::Ladder => "ladder",
            Self::Lift => "lift",
            Self::Platform => "platform",
            Self::Teleport => "teleport",
            Self::JumpPad => "jump_pad",
            Self::Fly => "fly",
            Self::Custom => "custom",
        }
    }
}

impl fmt::Display for LinkKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for LinkKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase().replace('-', "_");
        Self::ALL.iter().copied().find(|kind| kind.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|kind| kind.name()).collect();
            Error::new(format_args!("\"{text}\" is not a link kind. They are: {}", names.join(", ")))
        })
    }
}

/// The kinds of link that a route may use. The default allows all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TravelFlags(u32);

impl Default for TravelFlags {
    fn default() -> Self {
        Self::ALL
    }
}

impl TravelFlags {
    /// Every kind, those of later releases too.
    pub const ALL: Self = Self(u32::MAX);
    /// No kind.
    pub const NONE: Self = Self(0);

    /// These kinds and one more.
    #[must_use]
    pub fn with(self, kind: LinkKind) -> Self {
        Self(self.0 | 1 << kind as u32)
    }

    /// These kinds less one.
    #[must_use]
    pub fn without(self, kind: LinkKind) -> Self {
        Self(self.0 & !(1 << kind as u32))
    }

    /// Whether this kind is among them.
    pub fn allows(self, kind: LinkKind) -> bool {
        self.0 & 1 << kind as u32 != 0
    }

    pub(crate) fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn allows_all(self, needed: Self) -> bool {
        needed.0 & !self.0 == 0
    }

    pub(crate) fn kinds(self) -> impl Iterator<Item = LinkKind> {
        LinkKind::ALL.iter().copied().filter(move |&kind| self.allows(kind))
    }
}
