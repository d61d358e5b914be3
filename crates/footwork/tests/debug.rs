//! The debug views.

use footwork::{
    AimTarget, Aimer, Body, Contents, DebugDraw, Figure, Level, LevelTracer, LinkKind, MarkerKind, Meaning,
    Nav, Profile, Router, Shape, Sim, Thing, ThingId, ThingKind, TravelFlags, UpAxis, Vec3, Weapon, World,
};

const WEST: Vec3 = Vec3::new(64.0, 128.0, 24.0);
const EAST: Vec3 = Vec3::new(600.0, 128.0, 24.0);

type Sink<'a> = &'a mut dyn FnMut(Meaning, Figure<'_>);

#[derive(Default)]
struct Drawing {
    points: Vec<(Meaning, Vec3)>,
    lines: Vec<(Meaning, Vec<Vec3>)>,
    faces: Vec<(Meaning, Vec<Vec3>)>,
    texts: Vec<(Meaning, String)>,
}

fn drawn(view: impl FnOnce(&mut DebugDraw<Sink>)) -> Drawing {
    let mut drawing = Drawing::default();
    view(&mut DebugDraw::new(&mut |meaning, figure: Figure| match figure {
        Figure::Point(point) => drawing.points.push((meaning, point)),
        Figure::Line(points) => drawing.lines.push((meaning, points.to_vec())),
        Figure::Face(corners) => drawing.faces.push((meaning, corners.to_vec())),
        Figure::Text(_, text) => drawing.texts.push((meaning, text.to_owned())),
        _ => panic!("an unknown figure"),
    }));
    drawing
}

fn of<T: Clone>(figures: &[(Meaning, T)], meaning: Meaning) -> Vec<T> {
    figures.iter().filter(|figure| figure.0 == meaning).map(|figure| figure.1.clone()).collect()
}

fn compiled(build: impl FnOnce(&mut footwork::LevelBuilder)) -> Nav {
    let mut level = Level::builder();
    build(&mut level);
    Nav::compile(&level.build().unwrap(), &Profile::quake3()).unwrap()
}

fn gap() -> Nav {
    compiled(|level| {
        level
            .add_box([0.0, 0.0, -16.0], [256.0, 256.0, 0.0])
            .add_box([416.0, 0.0, -16.0], [672.0, 256.0, 0.0]);
    })
}

fn yard(build: impl FnOnce(&mut footwork::LevelBuilder)) -> Nav {
    compiled(|level| build(level.add_box([0.0, -256.0, -16.0], [672.0, 512.0, 0.0])))
}

fn links_of(nav: &Nav, kind: LinkKind) -> Vec<footwork::LinkId> {
    let links: Vec<_> = nav.links().filter(|&link| nav.link(link).unwrap().kind == kind).collect();
    assert!(!links.is_empty(), "no {kind} link");
    links
}

#[test]
fn a_jump_is_drawn_along_the_arc_that_the_body_flies() {
    let nav = gap();
    let apex = 24.0 + nav.profile().jump_speed.powi(2) / (2.0 * nav.profile().gravity);
    for link in links_of(&nav, LinkKind::Jump) {
        let (info, lines) = (nav.link(link).unwrap(), drawn(|draw| draw.link(&nav, link)).lines);
        let [(Meaning::Link(LinkKind::Jump), arc)] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!([arc[0], arc[arc.len() - 1]], [info.start, info.end]);
        let highest = arc.iter().map(|point| point.z).fold(0.0, f32::max);
        assert!((highest - apex).abs() < 2.0, "{highest} is not {apex}");
    }
}

#[test]
fn a_teleport_link_is_parted_at_the_teleporter() {
    let exit = Vec3::new(2100.0, 100.0, 25.0);
    let nav = yard(|level| {
        level.add_box([2000.0, 0.0, -16.0], [2256.0, 256.0, 0.0]);
        level.add_teleporter(Shape::cuboid([300.0, 100.0, 0.0], [340.0, 140.0, 64.0]), exit, Vec3::ZERO);
    });
    let drawing = drawn(|draw| draw.link(&nav, links_of(&nav, LinkKind::Teleport)[0]));
    let hops = of(&drawing.lines, Meaning::Teleportation);
    assert_eq!(hops.len(), 1);
    assert!(hops[0][0].x < 400.0 && hops[0][1].distance(exit) < 4.0, "{hops:?}");
    let runs = of(&drawing.lines, Meaning::Link(LinkKind::Teleport));
    assert!(runs.iter().flat_map(|run| run.windows(2)).all(|pair| pair[0].distance(pair[1]) < 64.0));
}

#[test]
fn a_ride_is_played_at_a_moment_when_it_works() {
    let nav = compiled(|level| {
        level
            .add_box([0.0, 0.0, -16.0], [256.0, 256.0, 0.0])
            .add_box([1200.0, 0.0, -16.0], [1456.0, 256.0, 0.0]);
        level.add_bobbing_platform(
            Shape::cuboid([664.0, 64.0, -16.0], [792.0, 192.0, 0.0]),
            [400.0, 0.0, 0.0],
            8.0,
        );
    });
    for link in links_of(&nav, LinkKind::Platform) {
        let lines = drawn(|draw| draw.link(&nav, link)).lines;
        assert!(lines[0].1.len() > 4, "{lines:?} was not simulated");
    }
}

#[test]
fn a_level_is_drawn_in_the_games_own_axes() {
    let mut level = Level::builder_with_up(UpAxis::Y);
    let block = |x: f32| Shape::cuboid([x, 0.0, 1.0], [x + 1.0, 2.0, 4.0]);
    level.add(block(0.0), Contents::Solid).add(block(2.0), Contents::Lava).add_hazard(block(4.0));
    level.add_jump_pad(block(6.0), [6.0, 9.0, 0.0]).add_teleporter(block(8.0), [1.0, 2.0, 3.0], Vec3::ZERO);
    level.add_spawn("start", [0.5, 2.0, 2.0]);
    let level = level.build().unwrap();
    let drawing = drawn(|draw| draw.level(&level));
    let volumes = [Contents::Solid, Contents::Lava].map(Meaning::Volume);
    for (index, meaning) in
        volumes.into_iter().chain([Meaning::Hazard, Meaning::JumpPad, Meaning::Teleporter]).enumerate()
    {
        let (faces, x) = (of(&drawing.faces, meaning), index as f32 * 2.0);
        assert_eq!(faces.len(), 6, "{meaning:?}");
        let least = faces.concat().into_iter().fold(Vec3::MAX, Vec3::min);
        assert!(least.distance(Vec3::new(x, 0.0, 1.0)) < 1e-3, "{meaning:?} at {least}");
    }
    assert_eq!(of(&drawing.points, Meaning::Teleporter), [Vec3::new(1.0, 2.0, 3.0)]);
    assert_eq!(drawing.texts, [(Meaning::Marker(MarkerKind::Spawn), "start".to_owned())]);
}

#[test]
fn movers_and_things_are_drawn_where_the_world_has_them() {
    let mut level = Level::builder();
    let lift = level.add_bobbing_platform(Shape::cuboid([0.0; 3], [64.0, 64.0, 8.0]), [0.0, 0.0, 100.0], 4.0);
    let level = level.build().unwrap();
    let mut world = World::new(&level);
    world.advance(1.0);
    world.set_thing(ThingId(7), Thing::prop([0.0; 3], [8.0; 3]));
    world.add_obstacle([0.0; 3], [9.0; 3]);
    let drawing = drawn(|draw| {
        draw.movers(&level, &world);
        draw.things(&world);
    });
    let top = |meaning| {
        of(&drawing.faces, meaning).concat().iter().map(|corner| corner.z).fold(f32::MIN, f32::max).round()
    };
    assert_eq!(
        [Meaning::Mover(lift), Meaning::Thing(ThingKind::Prop), Meaning::Obstacle].map(top),
        [108.0, 8.0, 9.0]
    );
    assert_eq!(
        of(&drawing.lines, Meaning::MoverPath(lift)),
        [[Vec3::new(32.0, 32.0, -96.0), Vec3::new(32.0, 32.0, 104.0)]]
    );
}

#[test]
fn the_current_area_comes_with_its_flags_and_exits() {
    let nav = gap();
    let area = nav.area_at(WEST).unwrap();
    let drawing = drawn(|draw| draw.area_at(&nav, WEST));
    assert_eq!(drawing.faces, [(Meaning::Area(LinkKind::Walk), nav.area(area).unwrap().outline)]);
    assert_eq!(of(&drawing.texts, Meaning::Area(LinkKind::Walk)), ["brink"]);
    let exits = nav.links().filter(|&link| nav.link(link).unwrap().from == area).count();
    assert!(exits > 0 && drawing.lines.len() == exits);
}

#[test]
fn an_open_areas_faces_enclose_it() {
    let ramp = Shape::convex([
        [0.0, 0.0, 0.0],
        [400.0, 0.0, 0.0],
        [400.0, 0.0, 300.0],
        [0.0, 400.0, 0.0],
        [400.0, 400.0, 0.0],
        [400.0, 400.0, 300.0],
    ]);
    let level = Level::builder().add(ramp, Contents::Solid).build().unwrap();
    let nav = Nav::compile(&level, &Profile::preset("flyer").unwrap()).unwrap();
    let mut slanted = 0;
    for area in nav.areas() {
        let (centre, faces) = (nav.area(area).unwrap().centre, drawn(|draw| draw.area(&nav, area)).faces);
        assert!(faces.len() >= 4);
        for (_, face) in faces {
            let normal = face
                .windows(2)
                .map(|pair| (pair[0] - face[0]).cross(pair[1] - face[0]))
                .sum::<Vec3>()
                .normalize();
            assert!((centre - face[0]).dot(normal) < 0.1);
            slanted += usize::from(normal.abs().max_element() < 0.99);
        }
    }
    assert!(slanted > 0);
}

#[test]
fn routes_and_travel_times_are_the_routers() {
    let mut router = Router::new(&gap());
    let drawing = drawn(|draw| {
        draw.route(&mut router, WEST, EAST, TravelFlags::ALL);
        draw.next_area(&mut router, WEST, EAST, TravelFlags::ALL);
    });
    let seconds = router.travel_time(WEST, EAST, TravelFlags::ALL).unwrap();
    assert_eq!(drawing.texts, [(Meaning::NextArea, format!("{seconds:.2} s"))]);
    let move_goal = router.walk_path_to_goal(WEST, EAST, TravelFlags::ALL).unwrap().move_goal;
    assert_eq!(of(&drawing.points, Meaning::MoveGoal), [move_goal]);
    let parts: Vec<_> = drawing.lines.iter().filter(|line| matches!(line.0, Meaning::Route(_))).collect();
    assert!(parts.len() >= 3 && parts.windows(2).all(|pair| pair[0].1.last() == pair[1].1.first()));
    let forbidden =
        drawn(|draw| draw.route(&mut router, WEST, EAST, TravelFlags::ALL.without(LinkKind::Jump)));
    assert!(forbidden.lines.is_empty() && forbidden.points.is_empty());
}

#[test]
fn walls_pushes_and_hiding_places_are_found_near_a_point() {
    let nav = yard(|level| _ = level.add_box([300.0, 64.0, 0.0], [340.0, 192.0, 200.0]));
    let beside = Vec3::new(295.0, 128.0, 24.0);
    let drawing = drawn(|draw| {
        draw.walls(&nav, beside, 32.0);
        draw.push_into_area(&nav, beside);
        draw.hiding_place(&mut Router::new(&nav), &World::new(nav.level()), [500.0, 400.0, 24.0], WEST);
    });
    let walls = of(&drawing.lines, Meaning::Wall).concat();
    assert!(!walls.is_empty() && walls.iter().all(|end| (end.x - 285.0).abs() < 1.0), "{walls:?}");
    assert!(of(&drawing.lines, Meaning::Ledge).is_empty());
    assert!((of(&drawing.lines, Meaning::Push)[0][1].x - 285.0).abs() < 1.0);
    let hidden = of(&drawing.points, Meaning::HidingPlace)[0];
    assert!(nav.level().trace_ray(WEST, hidden, &[Contents::Solid]).is_some());
}

#[test]
fn an_agent_shows_its_obstacle_its_detour_and_its_headings() {
    let nav = yard(|_| {});
    let mut sim = Sim::new(nav.level());
    let runner = sim.add(&nav, Body::at(WEST));
    sim.add_prop(Thing::prop([260.0, 96.0, 0.0], [324.0, 160.0, 96.0]));
    sim.move_to(runner, EAST);
    (0..20).for_each(|_| sim.step(1.0 / 60.0));
    let actor = sim.actor(runner).unwrap();
    let drawing = drawn(|draw| {
        draw.agent(&actor.agent, &actor.body);
        draw.headings(nav.profile(), &actor.body, &actor.intent);
    });
    assert_eq!(of(&drawing.faces, Meaning::Obstacle).len(), 6);
    assert_eq!(of(&drawing.points, Meaning::MoveGoal), [actor.agent.waypoints().next().unwrap()]);
    assert!(
        of(&drawing.lines, Meaning::Detour).concat().iter().any(|corner| (corner.y - 128.0).abs() >= 47.0)
    );
    let heading = |meaning| {
        of(&drawing.lines, meaning).iter().map(|line| (line[1] - line[0]).normalize()).sum::<Vec3>()
    };
    assert!(heading(Meaning::ActualHeading).dot(actor.body.velocity.normalize()) > 0.999);
    assert!(heading(Meaning::WishedHeading).dot(actor.intent.wish.normalize()) > 0.999);
}

#[test]
fn an_aimer_shows_the_shots_that_it_tried_and_chose() {
    let level = Level::builder().add_box([300.0, -64.0, -64.0], [316.0, 64.0, 8.0]).build().unwrap();
    let (mut aimer, target) =
        (Aimer::new(0), AimTarget::new(ThingId(1), [400.0, 0.0, 0.0], [15.0, 15.0, 28.0]));
    let shot = aimer.aim(&LevelTracer::new(&level, &[]), &Weapon::hitscan(), Vec3::ZERO, &target, 0.05);
    let drawing = drawn(|draw| draw.shots(&aimer));
    let chosen = of(&drawing.lines, Meaning::ChosenShot);
    assert_eq!(chosen.len(), 1);
    assert!((chosen[0][1] - chosen[0][0]).normalize().dot(shot.direction) > 0.9999);
    assert!(of(&drawing.lines, Meaning::TestedShot).iter().any(|line| line[line.len() - 1].x < 317.0));
}
