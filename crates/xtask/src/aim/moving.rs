//! Projectiles at a target of constant velocity.

use footwork::{AimMode, Hitbox, LevelTracer, Projectile, Struck, UpAxis, Vec3, Weapon};

use super::Tally;
use super::scene::{HALF_SIZE, Pair, Scene, TARGET};

const FARTHEST: f32 = 1000.0;
const LIFETIME: f32 = 2.0;
const FASTEST_TARGET: f32 = 320.0;
const FRAME_RATES: [f32; 3] = [20.0, 60.0, 125.0];
/// Brute force aims at a grid of this many points each way on every face of the target.
const GRID: usize = 9;
/// It looks for flight times, and flies its shots, in steps of this length.
const STEP_SECONDS: f32 = 1.0 / 64.0;
const MOST_DRAWS_A_CASE: u64 = 2000;

pub fn rocket() -> Weapon {
    let mut weapon = Weapon::projectile(900.0);
    weapon.lifetime = LIFETIME;
    weapon
}

pub fn grenade() -> Weapon {
    let mut weapon = rocket();
    // Brute force takes any arc, so aim may too.
    (weapon.speed, weapon.gravity, weapon.height_ratio) = (700.0, 800.0, f32::INFINITY);
    weapon
}

pub fn measure(scene: &mut Scene, cases: u64, weapon: Weapon) -> Tally {
    let mut tally = Tally::default();
    for _ in 0..cases * MOST_DRAWS_A_CASE {
        if tally.cases == cases {
            break;
        }
        let Some(pair) = draw(scene).filter(|pair| can_be_hit(scene, pair, &weapon)) else { continue };
        let (shot, traces) = scene.aim(&pair, weapon, AimMode::Exposed);
        let frame_rate = FRAME_RATES[tally.cases as usize % FRAME_RATES.len()];
        let hit = shot.fire.then(|| flies_home(scene, &pair, weapon, shot.facing, 1.0 / frame_rate));
        tally.count(hit, traces);
        if hit != Some(true) {
            scene.list_failure(if weapon.gravity > 0.0 { "lobbed" } else { "led" }, &pair, &shot);
        }
    }
    tally
}

/// A target can only keep its velocity if its way is clear for as long as a shot flies.
fn draw(scene: &mut Scene) -> Option<Pair> {
    let pair = scene.draw(FARTHEST)?;
    let speed = FASTEST_TARGET * scene.rng.f32();
    (0..16).find_map(|_| {
        let climb = if scene.rng.u8(..4) == 0 { scene.rng.f32() - 0.5 } else { 0.0 };
        let velocity = (scene.heading() + Vec3::Z * climb).normalize() * speed;
        scene
            .is_clear(pair.centre, pair.centre + velocity * LIFETIME, HALF_SIZE)
            .then_some(Pair { velocity, ..pair })
    })
}

/// Plays the shot as a game would, a frame at a time.
fn flies_home(scene: &Scene, pair: &Pair, mut weapon: Weapon, direction: Vec3, frame: f32) -> bool {
    weapon.radius = pair.radius;
    let mut projectile = Projectile::new(&weapon, pair.muzzle, direction, UpAxis::Z);
    let mut target = Hitbox::new(TARGET, pair.centre, HALF_SIZE);
    target.velocity = pair.velocity;
    while !projectile.is_spent() {
        if let Some(impact) = projectile.step(&LevelTracer::new(&scene.level, &[target]), frame) {
            return impact.struck == Struck::Thing(TARGET);
        }
        target.centre += target.velocity * frame;
    }
    false
}

fn can_be_hit(scene: &Scene, pair: &Pair, weapon: &Weapon) -> bool {
    let cells = (0..GRID.pow(3)).map(|cell| [cell % GRID, cell / GRID % GRID, cell / GRID / GRID]);
    cells.filter(|cell| cell.contains(&0) || cell.contains(&(GRID - 1))).any(|cell| {
        let place = Vec3::from(cell.map(|index| 2.0 * index as f32 / (GRID - 1) as f32 - 1.0));
        let line = pair.centre + pair.reach() * place * 0.98 - pair.muzzle;
        launches(line, pair.velocity, weapon)
            .any(|velocity| brute_flight_hits(scene, pair, velocity, weapon.gravity))
    })
}

/// Every velocity at the weapon's speed that meets a moving point.
fn launches(line: Vec3, velocity: Vec3, weapon: &Weapon) -> impl Iterator<Item = Vec3> {
    let needed = move |time: f32| line / time + velocity + Vec3::Z * (0.5 * weapon.gravity * time);
    let is_too_fast = move |time: f32| time == 0.0 || needed(time).length() > weapon.speed;
    steps().filter(move |&[start, end]| is_too_fast(start) != is_too_fast(end)).map(move |mut times| {
        for _ in 0..16 {
            let middle = 0.5 * (times[0] + times[1]);
            times[usize::from(is_too_fast(middle) != is_too_fast(times[0]))] = middle;
        }
        needed(times[1]).normalize() * weapon.speed
    })
}

fn brute_flight_hits(scene: &Scene, pair: &Pair, velocity: Vec3, gravity: f32) -> bool {
    for [start, end] in steps() {
        let [from, to] =
            [start, end].map(|time| pair.muzzle + (velocity - Vec3::Z * (0.5 * gravity * time)) * time);
        let contact =
            pair.contact(from - pair.centre - pair.velocity * start, to - pair.centre - pair.velocity * end);
        let is_clear = scene.is_clear(from, from.lerp(to, contact.unwrap_or(1.0)), Vec3::splat(pair.radius));
        if contact.is_some() || !is_clear {
            return is_clear;
        }
    }
    false
}

fn steps() -> impl Iterator<Item = [f32; 2]> {
    (0..(LIFETIME / STEP_SECONDS) as u32).map(|step| [step, step + 1].map(|step| step as f32 * STEP_SECONDS))
}
