mod cover;
mod flight;
mod properties;
mod skill;

use footwork::{
    AimTarget, Aimer, Hitbox, Impact, Level, LevelTracer, NoShot, Projectile, Shot, Struck, ThingId, Vec3,
    Weapon,
};

const ENEMY: ThingId = ThingId(1);
const BYSTANDER: ThingId = ThingId(2);
const HALF_SIZE: Vec3 = Vec3::new(16.0, 16.0, 28.0);
/// Level with the centre of a target that stands on the floor.
const MUZZLE: Vec3 = Vec3::new(0.0, 0.0, 28.0);
const FRAME: f32 = 1.0 / 60.0;

type Corners = [[f32; 3]; 2];

/// A wide floor at height 0, with boxes on it.
fn field(boxes: &[Corners]) -> Level {
    let mut builder = Level::builder();
    builder.add_box([-4000.0, -4000.0, -16.0], [4000.0, 4000.0, 0.0]);
    for &[corner, opposite] in boxes {
        builder.add_box(corner, opposite);
    }
    builder.build().unwrap()
}

/// A thin wall across the X axis.
fn wall(x: f32, height: f32) -> Corners {
    [[x, -2000.0, 0.0], [x + 1.0, 2000.0, height]]
}

fn enemy_at(x: f32) -> AimTarget {
    AimTarget::new(ENEMY, [x, 0.0, 28.0], HALF_SIZE)
}

fn ally_at(centre: [f32; 3]) -> Hitbox {
    let mut ally = Hitbox::new(BYSTANDER, centre, HALF_SIZE);
    ally.ally = true;
    ally
}

fn hitbox_of(target: &AimTarget) -> Hitbox {
    let mut hitbox = Hitbox::new(target.id, target.centre, target.half_size);
    hitbox.velocity = target.velocity;
    hitbox
}

fn grenade() -> Weapon {
    let mut weapon = Weapon::projectile(700.0);
    weapon.gravity = 800.0;
    weapon
}

/// The first frame of a perfect shooter at [`MUZZLE`].
fn aim(level: &Level, others: &[Hitbox], weapon: &Weapon, target: &AimTarget) -> Shot {
    let hitboxes = [others, &[hitbox_of(target)]].concat();
    Aimer::new(0).aim(&LevelTracer::new(level, &hitboxes), weapon, MUZZLE, target, FRAME)
}

/// Where a straight line from [`MUZZLE`] crosses a plane across the X axis.
fn crossing(direction: Vec3, x: f32) -> Vec3 {
    MUZZLE + direction * (x / direction.x)
}

fn blocker(shot: &Shot) -> Option<Struck> {
    match shot.outcome {
        Err(NoShot::Blocked(impact)) => Some(impact.struck),
        _ => None,
    }
}

/// Plays a projectile among moving boxes. The impact's time is from the launch.
fn fly(level: &Level, hitboxes: &[Hitbox], mut projectile: Projectile, frame: f32) -> Option<Impact> {
    let (mut hitboxes, mut clock) = (hitboxes.to_vec(), 0.0);
    while !projectile.is_spent() {
        if let Some(mut impact) = projectile.step(&LevelTracer::new(level, &hitboxes), frame) {
            impact.seconds += clock;
            return Some(impact);
        }
        hitboxes.iter_mut().for_each(|hitbox| hitbox.centre += hitbox.velocity * frame);
        clock += frame;
    }
    None
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
