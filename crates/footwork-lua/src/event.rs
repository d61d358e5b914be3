use footwork::{ThingId, Vec3, Weapon};

/// What a script asks of its host.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Play an animation in place of the last, and call [`finish_animation`](crate::Script::finish_animation) when
    /// it ends.
    Animation(String),
    /// Play a sound.
    Sound(String),
    /// Show a line that the script printed.
    Print(String),
    /// Strike a blow. If it hurts the agent's enemy, call [`Agent::note_hit_enemy`](footwork::Agent::note_hit_enemy).
    #[non_exhaustive]
    Melee {
        /// Who it is aimed at.
        target: ThingId,
        /// The widest gap between the two boxes across which it lands.
        reach: f32,
        /// The health that it takes.
        damage: f32,
    },
    /// Fire a shot.
    #[non_exhaustive]
    Fire {
        /// How it flies.
        weapon: Weapon,
        /// The health that a direct hit takes.
        damage: f32,
        /// Where it starts.
        muzzle: Vec3,
        /// The unit direction that it leaves in.
        direction: Vec3,
    },
}
