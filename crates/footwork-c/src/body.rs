//! What passes between the game and footwork each frame.

use std::mem::MaybeUninit;

use footwork::{Body, Intent, Vec3};

use crate::basics::{fwKeys, fwVec3};
use crate::boundary::{flag, number, pack, read, recast, unpack};
use crate::result::{Outcome, invalid};

/// Where a body is and how it moves. A game fills one in each frame, or lets fwPhysics_Step move it. It owns
/// nothing: copy it whole for a saved game or a rollback.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwBody {
    pub(crate) size: u32,
    on_ground: MaybeUninit<bool>,
    crouched: MaybeUninit<bool>,
    /// The origin, as the profile defines it.
    position: fwVec3,
    velocity: fwVec3,
    /// Starts at 100. Lava, slime, hazards, crushers and drowning take from it.
    health: f32,
    /// What fwPhysics_Step remembers between frames, such as the lift that it rides. Leave it alone.
    internal: [u8; 124],
    /// The keys that it holds. A route fetches those that it lacks.
    keys: fwKeys,
}

impl Default for fwBody {
    fn default() -> Self {
        Body::at(Vec3::ZERO).into()
    }
}

impl From<Body> for fwBody {
    fn from(body: Body) -> Self {
        Self {
            size: 0,
            on_ground: MaybeUninit::new(body.on_ground),
            crouched: MaybeUninit::new(body.crouched),
            position: body.position.into(),
            velocity: body.velocity.into(),
            health: body.health,
            internal: pack(Some(body)),
            keys: recast(body.keys),
        }
    }
}

impl fwBody {
    pub(crate) unsafe fn get(given: *const Self) -> Outcome<Body> {
        let given = read(given)?;
        let last = unpack(&given.internal).map_err(|_| invalid("fwBody.internal has been overwritten"))?;
        let mut body: Body = last.unwrap_or(Body::at(Vec3::ZERO));
        body.on_ground = flag(given.on_ground, "fwBody.onGround")?;
        body.crouched = flag(given.crouched, "fwBody.crouched")?;
        body.position = given.position.get("fwBody.position")?;
        body.velocity = given.velocity.get("fwBody.velocity")?;
        body.health = number(given.health, "fwBody.health")?;
        body.keys = recast(given.keys);
        Ok(body)
    }
}

/// What a body should try to do for one frame. It takes the place of a player's input.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwIntent {
    pub(crate) size: u32,
    /// The wished direction and speed. It has a vertical part only in water, in flight and on a ladder.
    wish: fwVec3,
    /// The unit direction to look in.
    facing: fwVec3,
    /// Hold the jump button.
    jump: MaybeUninit<bool>,
    /// Hold the crouch button.
    crouch: MaybeUninit<bool>,
    /// Shoot along `facing`.
    fire: MaybeUninit<bool>,
    /// Use what is just ahead: a button, a panel or a door.
    activate: MaybeUninit<bool>,
    /// Give the props the pushes that fwAgent_GetKick lists.
    kick: MaybeUninit<bool>,
    has_velocity: MaybeUninit<bool>,
    has_displacement: MaybeUninit<bool>,
    has_custom_link: MaybeUninit<bool>,
    /// If `hasVelocity`, it takes the place of `wish`: the body moves so, with no friction or acceleration. Unless
    /// it flies or swims, only the horizontal part counts, and it still falls and jumps.
    velocity: fwVec3,
    /// If `hasDisplacement`, a step to take on top of any other motion. It leaves no momentum.
    displacement: fwVec3,
    /// If `hasCustomLink`, the tag of a link that the game should now perform.
    custom_link: u32,
}

impl Default for fwIntent {
    fn default() -> Self {
        Intent::default().into()
    }
}

impl From<Intent> for fwIntent {
    fn from(intent: Intent) -> Self {
        Self {
            size: 0,
            wish: intent.wish.into(),
            facing: intent.facing.into(),
            jump: MaybeUninit::new(intent.jump),
            crouch: MaybeUninit::new(intent.crouch),
            fire: MaybeUninit::new(intent.fire),
            activate: MaybeUninit::new(intent.activate),
            kick: MaybeUninit::new(intent.kick),
            has_velocity: MaybeUninit::new(intent.velocity.is_some()),
            has_displacement: MaybeUninit::new(intent.displacement.is_some()),
            has_custom_link: MaybeUninit::new(intent.custom_link.is_some()),
            velocity: intent.velocity.unwrap_or_default().into(),
            displacement: intent.displacement.unwrap_or_default().into(),
            custom_link: intent.custom_link.unwrap_or_default(),
        }
    }
}

impl fwIntent {
    pub(crate) unsafe fn get(given: *const Self) -> Outcome<Intent> {
        let (given, mut intent) = (read(given)?, Intent::default());
        intent.wish = given.wish.get("fwIntent.wish")?;
        intent.facing = given.facing.get("fwIntent.facing")?;
        intent.jump = flag(given.jump, "fwIntent.jump")?;
        intent.crouch = flag(given.crouch, "fwIntent.crouch")?;
        intent.fire = flag(given.fire, "fwIntent.fire")?;
        intent.activate = flag(given.activate, "fwIntent.activate")?;
        intent.kick = flag(given.kick, "fwIntent.kick")?;
        if flag(given.has_velocity, "fwIntent.hasVelocity")? {
            intent.velocity = Some(given.velocity.get("fwIntent.velocity")?);
        }
        if flag(given.has_displacement, "fwIntent.hasDisplacement")? {
            intent.displacement = Some(given.displacement.get("fwIntent.displacement")?);
        }
        intent.custom_link =
            flag(given.has_custom_link, "fwIntent.hasCustomLink")?.then_some(given.custom_link);
        Ok(intent)
    }
}
