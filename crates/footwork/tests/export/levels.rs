use fastrand::Rng;
use footwork::Vec3;

use crate::bsp_writer::{Bsp, SOLID};

pub const LAVA: i32 = 0x8;
pub const WATER: i32 = 0x20;
pub const DO_NOT_ENTER: i32 = 0x20_0000;
pub const SPAWN: [f32; 3] = [-400.0, 0.0, 25.0];

/// A floor 256 wide, at this height, from `west` to `east`.
pub fn slab(bsp: &mut Bsp, west: f32, east: f32, height: f32) -> &mut Bsp {
    bsp.cuboid([west, -128.0, -512.0], [east, 128.0, height], SOLID)
}

/// A lane from x = -512 to 0 with the spawn on it, between walls that go on to x = 1024.
pub fn lane() -> Bsp {
    let mut bsp = Bsp::default();
    slab(&mut bsp, -512.0, 0.0, 0.0).entity("info_player_deathmatch", "origin=-400 0 24");
    for side in [-144.0, 128.0] {
        bsp.cuboid([-528.0, side, -512.0], [1040.0, side + 16.0, 1024.0], SOLID);
    }
    slab(&mut bsp, -528.0, -512.0, 1024.0);
    slab(&mut bsp, 1024.0, 1040.0, 1024.0);
    bsp
}

/// Blocks, beams and ramps on a yard, with a pool, a pad and a teleporter.
pub fn jumble(seed: u64) -> Bsp {
    let (mut random, mut bsp) = (Rng::with_seed(seed), Bsp::default());
    bsp.cuboid([-600.0, -600.0, -16.0], [600.0, 300.0, 0.0], SOLID);
    bsp.cuboid([-600.0, 300.0, -216.0], [600.0, 700.0, -200.0], SOLID);
    bsp.cuboid([-600.0, 300.0, -200.0], [600.0, 700.0, -12.0], WATER);
    for _ in 0..24 {
        let min = Vec3::new(
            random.f32() * 900.0 - 500.0,
            random.f32() * 1000.0 - 450.0,
            random.f32() * 200.0 - 150.0,
        );
        let max = min + Vec3::new(random.f32(), random.f32(), random.f32()) * 130.0 + 16.0;
        let normal = Vec3::new(random.f32() - 0.5, random.f32() - 0.5, random.f32()).normalize();
        let cuts = [(normal, normal.dot(min.lerp(max, 0.7)))];
        bsp.brush(min.into(), max.into(), &cuts[..random.usize(0..2)], SOLID, 0);
    }
    bsp.entity("info_player_deathmatch", "origin=-560 -560 24");
    bsp.entity("target_position", "targetname=apex, origin=0 -400 400");
    bsp.brush_entity("trigger_push", "target=apex", [-332.0, -580.0, 0.0], [-268.0, -516.0, 8.0]);
    bsp.entity("misc_teleporter_dest", "targetname=exit, origin=-560 -300 32, angle=90");
    bsp.brush_entity("trigger_teleport", "target=exit", [500.0, -580.0, 0.0], [532.0, -516.0, 96.0]);
    bsp
}
