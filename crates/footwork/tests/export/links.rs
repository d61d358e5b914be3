//! Each thing in a level, in the form that the engine's bot expects. The numbers are the format's.

use footwork::ProblemKind;

use crate::bsp_writer::SOLID;
use crate::file::File;
use crate::levels::{DO_NOT_ENTER, LAVA, SPAWN, WATER, lane, slab};

const BARRIER: i32 = 4;
const JUMP: i32 = 5;
const DROP: i32 = 7;
const SWIM: i32 = 8;
const WATER_JUMP: i32 = 9;
const TELEPORT: i32 = 10;
const ELEVATOR: i32 = 11;
const PAD: i32 = 18;
const BOBBING: i32 = 19;

#[test]
fn areas_are_where_the_origin_can_be() {
    let mut bsp = lane();
    slab(&mut bsp, 0.0, 1024.0, 0.0).cuboid([200.0, -128.0, 44.0], [400.0, 128.0, 1024.0], SOLID);
    let file = File::of(&bsp);
    let presence = |point| file.at(point).presence;
    assert_eq!([presence(SPAWN), presence([300.0, 0.0, 25.0]), presence([0.0, 0.0, 300.0])], [6, 4, 6]);
    assert_eq!([file.at(SPAWN).flags, file.at([0.0, 0.0, 300.0]).flags], [1, 0]);
    // Half the box's width from a wall, and its legs' length over the floor.
    assert_eq!([file.area_at([0.0, 114.0, 25.0]), file.area_at([0.0, 0.0, 23.0])], [0, 0]);
    assert_ne!(file.area_at([0.0, 112.0, 25.0]), 0);
    assert!(file.leads(SPAWN, [800.0, 0.0, 25.0], &[]));
}

#[test]
fn a_ledge_is_jumped_onto_and_walked_off() {
    let mut bsp = lane();
    slab(&mut bsp, 0.0, 1024.0, 32.0);
    let (file, top) = (File::of(&bsp), [300.0, 0.0, 57.0]);
    assert!(
        !file.leads(SPAWN, top, &[]) && file.leads(SPAWN, top, &[BARRIER]) && file.leads(top, SPAWN, &[DROP])
    );
    // The bot jumps only within 9 units of the start, so that is at the foot of the wall.
    assert!(file.links(BARRIER).iter().all(|link| (-20.0..-15.0).contains(&link.start.x)));
}

#[test]
fn a_jump_that_only_our_agent_makes_is_left_out() {
    let over_lava = |gap: f32| {
        let mut bsp = lane();
        slab(&mut bsp, gap, 1024.0, 0.0).cuboid([0.0, -128.0, -512.0], [gap, 128.0, -64.0], LAVA);
        bsp.entity("item_health", "origin=800 0 16");
        bsp
    };
    let (narrow, wide, beyond) =
        (File::of(&over_lava(160.0)), File::of(&over_lava(244.0)), [800.0, 0.0, 25.0]);
    assert!(narrow.leads(SPAWN, beyond, &[JUMP]) && narrow.export.warnings.is_empty());
    assert_eq!(narrow.at([80.0, 0.0, -200.0]).contents, 2);

    let level = footwork::Level::from_bytes(&over_lava(244.0).bytes()).unwrap();
    let nav = footwork::Nav::compile(&level, &footwork::Profile::quake3()).unwrap();
    assert!(footwork::Router::new(&nav).route(SPAWN, beyond, footwork::TravelFlags::ALL).is_ok());
    assert!(wide.links(JUMP).is_empty());
    assert_eq!(
        wide.export.warnings.iter().map(|it| it.kind).collect::<Vec<_>>(),
        [ProblemKind::ItemUnreachable]
    );
}

#[test]
fn a_pool_is_swum_and_jumped_out_of() {
    let mut bsp = lane();
    slab(slab(&mut bsp, 0.0, 800.0, -200.0), 800.0, 1024.0, 0.0);
    bsp.cuboid([0.0, -128.0, -200.0], [800.0, 128.0, -8.0], WATER);
    let (file, deep) = (File::of(&bsp), [400.0, 0.0, -150.0]);
    assert_eq!((file.at(deep).contents, file.at(deep).flags), (1, 4));
    assert!(
        file.leads(SPAWN, deep, &[DROP, SWIM]) && file.leads(deep, [900.0, 0.0, 25.0], &[SWIM, WATER_JUMP])
    );
    // A bot that wants air makes for a point just over the surface.
    assert!(!file.at([400.0, 0.0, -5.875]).links.is_empty());
}

#[test]
fn a_pad_has_one_link_with_its_speeds() {
    let mut bsp = lane();
    slab(&mut bsp, 0.0, 1024.0, 256.0).entity("target_position", "targetname=apex, origin=0 0 404");
    bsp.brush_entity("trigger_push", "target=apex", [-232.0, -32.0, 0.0], [-168.0, 32.0, 8.0]);
    let file = File::of(&bsp);
    let pad = file.at([-200.0, 0.0, 30.0]);
    assert_eq!((pad.contents, pad.links.len(), pad.links[0].travel), (128, 1, PAD));
    // A rise of 400 takes a second, in which it goes 200 along.
    assert!((pad.links[0].face - 800).abs() <= 1 && (pad.links[0].edge - 200).abs() <= 1);
    assert!(file.leads(SPAWN, [600.0, 0.0, 281.0], &[PAD]));
}

#[test]
fn a_pad_can_lead_to_two_places() {
    let mut bsp = lane();
    slab(slab(&mut bsp, 0.0, 500.0, 0.0), 500.0, 1024.0, 400.0);
    bsp.cuboid([-100.0, -128.0, 384.0], [100.0, 128.0, 400.0], SOLID);
    bsp.cuboid([-512.0, -128.0, 416.0], [-100.0, 128.0, 1024.0], SOLID);
    bsp.entity("target_position", "targetname=apex, origin=300 0 604");
    bsp.brush_entity("trigger_push", "target=apex", [268.0, -32.0, 0.0], [332.0, 32.0, 8.0]);
    let file = File::of(&bsp);
    assert!(file.leads(SPAWN, [0.0, 0.0, 425.0], &[PAD]) && file.leads(SPAWN, [700.0, 0.0, 425.0], &[PAD]));
    // The engine would make every bot follow such a link.
    assert!(file.at([300.0, 0.0, 30.0]).links.iter().all(|link| link.travel != PAD));
}

#[test]
fn a_teleporter_is_walked_into_unless_it_kills() {
    let with_exit = |origin: &str| {
        let mut bsp = lane();
        slab(&mut bsp, 600.0, 1024.0, 300.0)
            .entity("misc_teleporter_dest", &format!("targetname=exit, origin={origin}"));
        File::of(bsp.brush_entity(
            "trigger_teleport",
            "target=exit",
            [-232.0, -32.0, 0.0],
            [-200.0, 32.0, 96.0],
        ))
    };
    let file = with_exit("700 0 332");
    assert!(file.leads(SPAWN, [900.0, 0.0, 325.0], &[TELEPORT]));
    assert!(file.links(TELEPORT).iter().all(|link| file.at(link.start.into()).contents == 64));
    assert!(with_exit("100 0 -300").links(TELEPORT).is_empty());
}

#[test]
fn a_lift_and_a_door_name_their_models() {
    let mut bsp = lane();
    slab(slab(&mut bsp, 0.0, 128.0, -16.0), 128.0, 1024.0, 256.0);
    bsp.brush_entity("func_door", "angle=-1", [-216.0, -128.0, 0.0], [-200.0, 128.0, 128.0]);
    bsp.brush_entity("func_plat", "height=256", [0.0, -128.0, 240.0], [128.0, 128.0, 256.0]);
    let file = File::of(&bsp);
    assert_eq!(file.at([-208.0, 0.0, 25.0]).contents, 1024 | 1 << 24);
    assert!(file.leads(SPAWN, [600.0, 0.0, 281.0], &[ELEVATOR]));
    let rides = file.links(ELEVATOR);
    assert!(rides.iter().all(|link| link.face == 2));
    assert!(rides.iter().filter(|link| link.start.z < 30.0).all(|link| link.edge == 256));
}

#[test]
fn a_bobbing_platform_has_its_axis_and_stops() {
    let mut bsp = lane();
    slab(&mut bsp, 640.0, 1024.0, 0.0);
    bsp.brush_entity(
        "func_bobbing",
        "spawnflags=1, height=256, speed=10",
        [256.0, -64.0, -16.0],
        [384.0, 64.0, 0.0],
    );
    let (file, beyond) = (File::of(&bsp), [900.0, 0.0, 25.0]);
    assert!(file.leads(SPAWN, beyond, &[BOBBING]));
    let off = file.links(BOBBING).into_iter().find(|link| link.end.x > 640.0).unwrap();
    assert_eq!((off.face, off.edge >> 16, off.edge & 0xffff), (1 << 16 | 1, 64, 576));
}

#[test]
fn a_do_not_enter_brush_marks_only_its_own_part_of_a_floor() {
    let mut bsp = lane();
    bsp.cuboid([-300.0, 0.0, 0.0], [-200.0, 128.0, 64.0], DO_NOT_ENTER);
    let file = File::of(&bsp);
    let contents =
        [[-250.0, 64.0], [-250.0, -64.0], [-100.0, 64.0]].map(|[x, y]| file.at([x, y, 25.0]).contents);
    assert_eq!(contents, [256, 0, 0]);
    assert!(file.leads(SPAWN, [-100.0, 64.0, 25.0], &[]) && file.leads([-250.0, 64.0, 25.0], SPAWN, &[]));
}
