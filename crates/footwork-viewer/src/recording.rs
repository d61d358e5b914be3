//! Records what happens in a level, for a page to play back.

use footwork::{Actor, Aimer, DebugDraw, Figure, Goal, Meaning, MoveCommand, Nav, Vec3, World};
use serde_json::{Value, json};

use crate::layers::{Style, style_of};
use crate::space::{Space, flat_json, simplified};

use crate::text::{point_text, rounded};

const SHORTEST_INTERVAL: f64 = 1.0 / 32.0;
/// When the frames hold more poses than this, every other frame is dropped.
const MOST_POSES: usize = 20_000;

/// What is known of an actor that something besides its agent drives.
#[derive(Clone, Copy, Default)]
pub struct Note<'a> {
    /// It replaces the agent's command and status.
    pub status: Option<&'a str>,
    /// The state of its script.
    pub state: Option<&'a str>,
    /// Its script's aim.
    pub aimer: Option<&'a Aimer>,
}

/// As `Recording::add`, with a note for each of the first actors and the places of the shots in flight.
pub fn add_with_notes(
    recording: &mut Recording,
    seconds: f64,
    actors: &[Actor],
    world: &World,
    notes: &[Note],
    shots: &[Vec3],
) {
    recording.push(seconds, actors, world, notes, shots);
}

/// Frames for a [`Page`](crate::Page) to play back. A long recording keeps fewer frames a second, so its size is bounded.
#[derive(Clone)]
pub struct Recording {
    nav: Nav,
    space: Space,
    interval: f64,
    /// Each frame's time, number of poses and contents.
    frames: Vec<(f64, usize, Value)>,
    poses: usize,
    /// Each actor's box.
    sizes: Vec<Value>,
    styles: Vec<Style>,
}

impl Recording {
    /// An empty recording of this map's level.
    pub fn new(nav: &Nav) -> Self {
        let (frames, poses, sizes, styles) = Default::default();
        Self {
            nav: nav.clone(),
            space: Space::of(nav),
            interval: SHORTEST_INTERVAL,
            frames,
            poses,
            sizes,
            styles,
        }
    }

    /// Adds the frame at a time, which must grow from each to the next. An actor keeps its place in the list.
    pub fn add(&mut self, seconds: f64, actors: &[Actor], world: &World) {
        self.push(seconds, actors, world, &[], &[]);
    }

    /// The frame takes the place of the last, if that came too soon after the one before.
    fn push(&mut self, seconds: f64, actors: &[Actor], world: &World, notes: &[Note], shots: &[Vec3]) {
        if let [.., before, last] = &self.frames[..]
            && last.0 - before.0 < self.interval
        {
            self.poses -= last.1;
            self.frames.pop();
        }
        let (space, level) = (self.space, self.nav.level());
        let start = World::new(level);
        let travelled = level.movers().filter_map(|mover| Some(world.offset(mover)? - start.offset(mover)?));
        let movers = flat_json(&travelled.map(|offset| space.point(offset)).collect::<Vec<_>>());
        let note = |member: usize| notes.get(member).copied().unwrap_or_default();
        let poses: Vec<Value> =
            actors.iter().enumerate().map(|(member, actor)| self.pose(member, actor, note(member))).collect();
        let mut figures = Vec::new();
        DebugDraw::new(|meaning, figure| figures.extend(self.figure(meaning, figure, false))).things(world);
        let count = poses.len() + 1;
        let frame = json!({
            "seconds": rounded(seconds),
            "movers": movers,
            "poses": poses,
            "figures": figures,
            "projectiles": flat_json(&space.points(shots)),
        });
        self.frames.push((seconds, count, frame));
        self.poses += count;
        if self.poses > MOST_POSES && self.frames.len() > 2 {
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        let (last, mut indices) = (self.frames.len() - 1, 0_usize..);
        self.frames.retain(|_| indices.next().is_some_and(|index| index.is_multiple_of(2) || index == last));
        self.poses = self.frames.iter().map(|frame| frame.1).sum();
        self.interval = self.frames[1].0 - self.frames[0].0;
    }

    fn pose(&mut self, member: usize, actor: &Actor, note: Note) -> Value {
        let Actor { agent, body, intent, .. } = actor;
        let (space, nav, profile) = (self.space, agent.nav(), agent.nav().profile());

        if member == self.sizes.len() {
            let size = [profile.half_width, profile.bottom, profile.top, profile.crouched_top];
            self.sizes.push(size.iter().map(|length| rounded(length * space.scale)).collect());
        }
        let mut figures = Vec::new();
        let mut draw = DebugDraw::new(|meaning, figure| figures.extend(self.figure(meaning, figure, true)));
        if body.health > 0.0 {
            draw.agent(agent, body);
            draw.headings(profile, body, intent);
            note.aimer.into_iter().for_each(|aimer| draw.shots(aimer));
        }
        let link = agent.current_link().and_then(|link| nav.link(link));
        let facing = space.point(intent.facing);
        json!({
            "member": member,
            "origin": flat_json(&[space.point(body.position)]),
            "yaw": facing.y.atan2(facing.x).to_degrees().round() as i32,
            "speed": (body.velocity.length() * space.scale).round() as i32,
            "crouched": body.crouched,
            "health": body.health.ceil() as i32,
            "command": note.status.is_none().then(|| command_text(nav, agent.current_command())),
            "status": note.status.unwrap_or(agent.status().name()),
            "state": note.state,
            "link": link.map(|link| link.kind.name()),
            "figures": figures,
        })
    }

    /// `is_of_body` says that the figure, unless it is a shot, is made of places of a body's origin.
    fn figure(&mut self, meaning: Meaning, figure: Figure, is_of_body: bool) -> Option<Value> {
        let style = style_of(meaning)?;
        let (shape, points) = match figure {
            Figure::Point(point) => ("point", vec![point]),
            Figure::Line(points) => ("line", points.to_vec()),
            Figure::Face(corners) => ("face", corners.to_vec()),
            _ => return None,
        };
        let is_lowered = is_of_body && !matches!(meaning, Meaning::TestedShot | Meaning::ChosenShot);
        let points = if is_lowered { self.space.footings(&points) } else { self.space.points(&points) };
        let points = if shape == "line" { simplified(&points) } else { points };
        let index = self.styles.iter().position(|&known| known == style).unwrap_or_else(|| {
            self.styles.push(style);
            self.styles.len() - 1
        });
        Some(json!([index, shape, flat_json(&points)]))
    }

    pub(crate) fn to_json(&self, names: &[String]) -> Value {
        let cast = self.sizes.iter().enumerate().map(|(member, size)| {
            let name = names.get(member).map_or("agent", String::as_str);
            let is_shared = names.iter().filter(|other| *other == name).count() > 1;
            json!({ "name": if is_shared { format!("{name} {member}") } else { name.to_owned() }, "size": size })
        });
        let mut json = json!({
            "cast": cast.collect::<Value>(),
            "styles": self.styles.iter().map(|style| style.to_json()).collect::<Value>(),
        });
        json["frames"] = self.frames.iter().map(|frame| frame.2.clone()).collect();
        json
    }
}

fn command_text(nav: &Nav, command: MoveCommand) -> String {
    match command {
        MoveCommand::None => "none".to_owned(),
        MoveCommand::FaceEnemy => "face the enemy".to_owned(),
        MoveCommand::Face(thing) => format!("face thing {}", thing.0),
        MoveCommand::ToEnemy => "go to the enemy".to_owned(),
        MoveCommand::ToEnemyHeight => "go to the enemy's height".to_owned(),
        MoveCommand::ToThing(thing) => format!("go to thing {}", thing.0),
        MoveCommand::OutOfRange(thing, range) => format!("get {range} away from thing {}", thing.0),
        MoveCommand::ToAttackPosition(thing) => format!("get a shot at thing {}", thing.0),
        MoveCommand::ToCover(threat) => format!("hide from {}", point_text(threat)),
        MoveCommand::To(Goal::Point(point)) => format!("go to {}", point_text(point)),
        MoveCommand::To(Goal::Touch(a, b)) => format!("touch {}", point_text(a.midpoint(b))),
        MoveCommand::To(Goal::Area(area)) if let Some(area) = nav.area(area) => {
            format!("go to area {}", area.number)
        }
        MoveCommand::Direct(point) => format!("go straight to {}", point_text(point)),
        MoveCommand::Slide(point, _) => format!("slide to {}", point_text(point)),
        MoveCommand::Wander => "wander".to_owned(),
        other => format!("{other:?}"),
    }
}
