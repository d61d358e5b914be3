//! A warm frame allocates nothing: one whose goals the router has searched for before.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use footwork::{
    Actor, Agent, Body, Contents, Crowd, Level, LinkKind, MoveCommand, Nav, Profile, Router, Shape, Sim,
    Thing, ThingId, Vec3, World,
};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// An allocator can only be written as an unsafe trait. This one passes every call on unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.with(|count| count.set(count.get() + 1));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Plays agents to and fro between two ends. Gives the allocations, the trips, and the kinds of link taken.
fn shuttle(sim: &mut Sim, ends: &mut [[Vec3; 2]], seconds: u32) -> (u64, u32, [bool; 14]) {
    let (before, mut trips, mut taken) = (ALLOCATIONS.get(), 0, [false; 14]);
    for _ in 0..seconds * 60 {
        for (index, ends) in (0..).zip(ends.iter_mut()) {
            let agent = &sim.actors()[index as usize].agent;
            if let Some(link) = agent.current_link().and_then(|link| agent.nav().link(link)) {
                taken[link.kind as usize] = true;
            }
            if agent.flags().done {
                ends.reverse();
                trips += 1;
            }
            assert!(sim.move_to(ThingId(index), ends[0]));
        }
        sim.step(1.0 / 60.0);
    }
    (ALLOCATIONS.get() - before, trips, taken)
}

#[test]
fn agents_that_run_jump_climb_and_pass_each_other_allocate_nothing() {
    let mut level = Level::builder();
    level
        .add_box([-700.0, -400.0, -16.0], [0.0, 400.0, 0.0])
        .add_box([150.0, -400.0, -16.0], [900.0, 400.0, 0.0]);
    level
        .add_box([600.0, -400.0, 0.0], [900.0, 400.0, 40.0])
        .add_box([-400.0, -150.0, 0.0], [-370.0, 150.0, 200.0]);
    level.add(Shape::cuboid([300.0, -400.0, 0.0], [340.0, -300.0, 4.0]), Contents::Lava);
    let level = level.build().unwrap();
    let nav = Nav::compile(&level, &Profile::quake3()).unwrap();
    let mut sim = Sim::new(&level);
    sim.add_prop(Thing::prop([400.0, -40.0, 0.0], [460.0, 40.0, 70.0]));
    let mut ends: Vec<[Vec3; 2]> = (0..6_u8)
        .map(|index| {
            let y = f32::from(index) * 100.0 - 250.0;
            let mut ends = [Vec3::new(-600.0, y, 24.0), Vec3::new(800.0, -y, 64.0)];
            ends.rotate_left(usize::from(index % 2));
            sim.add(&nav, Body::at(ends[0]));
            ends
        })
        .collect();

    let (cold, ..) = shuttle(&mut sim, &mut ends, 60);
    let (warm, trips, taken) = shuttle(&mut sim, &mut ends, 60);
    assert!(cold > 0, "the allocator does not count");
    assert!(
        trips >= 36 && taken[LinkKind::Jump as usize] && taken[LinkKind::Barrier as usize],
        "{trips} trips, {taken:?}"
    );
    assert_eq!(warm, 0);
}

#[test]
fn a_carried_crowd_allocates_nothing() {
    let mut level = Level::builder();
    level
        .add_box([-700.0, -400.0, -16.0], [700.0, 400.0, 0.0])
        .add_box([-30.0, -150.0, 0.0], [30.0, 150.0, 200.0]);
    let nav = Nav::compile(&level.build().unwrap(), &Profile::quake3()).unwrap();
    let (mut routers, mut world, mut crowd) =
        ([Router::new(&nav)], World::new(nav.level()), Crowd::default());
    let mut goals: Vec<Vec3> = (0..60_u8)
        .map(|index| {
            Vec3::new([-600.0, 600.0][usize::from(index % 2)], f32::from(index) * 10.0 - 300.0, 24.0)
        })
        .collect();
    let actors = goals.iter().zip(0..).map(|(&start, id)| {
        let mut agent = Agent::new(&nav);
        agent.set_id(ThingId(id));
        Actor::new(agent, Body::at(start))
    });
    let mut actors: Vec<Actor> = actors.collect();
    let mut play = |seconds: u32| {
        let (before, mut trips) = (ALLOCATIONS.get(), 0);
        for _ in 0..seconds * 60 {
            for (actor, goal) in
                actors.iter_mut().zip(&mut goals).filter(|(actor, _)| actor.agent.flags().done)
            {
                (goal.x, trips) = (-goal.x, trips + 1);
                actor.agent.command_soon(MoveCommand::To((*goal).into()));
            }
            crowd.update(&mut routers, &mut world, &mut actors, 1.0 / 60.0);
            crowd.carry(&mut world, &mut actors, 1.0 / 60.0);
        }
        (ALLOCATIONS.get() - before, trips)
    };
    let (cold, (warm, trips)) = (play(120).0, play(20));
    assert!(cold > 0 && trips >= 180, "{trips} trips");
    assert_eq!(warm, 0);
}
