//! The legend: which layer each meaning belongs to, and how that looks.

use footwork::{Contents, LinkKind, MarkerKind, Meaning, ThingKind, Vec3};
use serde_json::{Value, json};

use crate::picture::{colour_of, rgb};
use crate::space::shapes_json;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Level,
    Areas,
    Links,
    Markers,
    Replay,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub group: Group,
    pub name: &'static str,
    /// `0xRRGGBB`
    pub colour: u32,
    pub opacity: f32,
    /// Whether it is on at first.
    pub shown: bool,
}

pub struct Layer {
    pub style: Style,
    pub faces: Vec<Vec<Vec3>>,
    pub lines: Vec<Vec<Vec3>>,
    /// The areas, links or markers that belong to it.
    pub members: usize,
}

const fn style(group: Group, name: &'static str, colour: u32, opacity: f32) -> Style {
    Style { group, name, colour, opacity, shown: true }
}

const fn hidden(style: Style) -> Style {
    Style { shown: false, ..style }
}

pub const SOLID: Style = style(Group::Level, "floors and walls", 0x8a94a8, 1.0);
pub const OVERHEAD: Style = hidden(style(Group::Level, "ceilings and high walls", 0x737d92, 1.0));
pub const CLIP: Style = hidden(style(Group::Level, "clip", 0xd98cb3, 0.25));
pub const MOVERS: Style = style(Group::Level, "movers", 0xd9ab5c, 1.0);
pub const GROUND: Style = style(Group::Areas, "ground by height", 0x3fa38f, 0.85);
pub const ON_MOVERS: Style = style(Group::Areas, "on movers", MOVERS.colour, 0.6);
pub const CUT_OFF: Style = hidden(style(Group::Areas, "cut off", 0xb0708a, 0.6));
pub const CUT_OFF_LINKS: Style = hidden(style(Group::Links, "cut off", 0xb0708a, 0.9));

/// The ground's colour, from the lowest storey at 0 to the highest at 1.
pub fn storey_colour(share: f32) -> u32 {
    let [low, middle, high] = [0x2a6166, GROUND.colour, 0xb4dba6].map(rgb);
    let colour =
        if share < 0.5 { low.lerp(middle, share * 2.0) } else { middle.lerp(high, share * 2.0 - 1.0) };
    colour.to_array().iter().fold(0, |packed, part| packed << 8 | (part * 255.0).round() as u32)
}

/// `None` for what the viewer does not show.
pub fn style_of(meaning: Meaning) -> Option<Style> {
    use Group::{Areas, Level, Links, Markers, Replay};
    Some(match meaning {
        Meaning::Volume(Contents::Solid) => SOLID,
        Meaning::Volume(Contents::Water) => style(Level, "water", 0x2f7bff, 0.45),
        Meaning::Volume(Contents::Slime) => style(Level, "slime", 0x86b81f, 0.6),
        Meaning::Volume(Contents::Lava) => style(Level, "lava", 0xf2551d, 0.8),
        Meaning::Volume(Contents::Ladder) => style(Level, "ladders", colour_of(LinkKind::Ladder), 0.4),
        Meaning::Volume(_) => CLIP,
        Meaning::Hazard => style(Level, "hazards", 0xff3b30, 0.12),
        Meaning::JumpPad => style(Level, "jump pads", colour_of(LinkKind::JumpPad), 0.55),
        Meaning::Teleporter => style(Level, "teleporters", colour_of(LinkKind::Teleport), 0.55),
        Meaning::Switch => hidden(style(Level, "triggers", 0xffb347, 0.2)),
        Meaning::Mover(_) | Meaning::MoverPath(_) => MOVERS,
        Meaning::Area(LinkKind::Crouch) => style(Areas, "crouching", 0xc77fb0, 0.75),
        Meaning::Area(LinkKind::Swim) => style(Areas, "swimming", 0x5ee7ff, 0.06),
        Meaning::Area(LinkKind::Fly) => style(Areas, "open air", 0x9cc8ff, 0.02),
        Meaning::Area(_) => GROUND,
        Meaning::Wall => hidden(style(Areas, "wall edges", 0xf4f6fa, 0.9)),
        Meaning::Ledge => style(Areas, "ledges", 0x0b0f19, 0.9),
        Meaning::Link(kind) => style(Links, kind.name(), colour_of(kind), 0.9),
        Meaning::Marker(MarkerKind::Spawn) => style(Markers, "spawns", 0xffffff, 1.0),
        Meaning::Marker(MarkerKind::Exit) => style(Markers, "exits", 0xff6ad5, 1.0),
        Meaning::Marker(_) => style(Markers, "items", 0xffd35c, 1.0),
        Meaning::Route(_) => style(Replay, "way ahead", 0xf4f6fa, 0.9),
        Meaning::MoveGoal => style(Replay, "move goal", 0x5ee7ff, 1.0),
        Meaning::Destination => style(Replay, "destination", 0xff6ad5, 1.0),
        Meaning::Detour => style(Replay, "detour", 0xff9a2e, 1.0),
        Meaning::Obstacle => style(Replay, "obstacles", 0xff9a2e, 0.18),
        Meaning::Thing(ThingKind::Prop) => style(Replay, "props", 0xb5835a, 1.0),
        Meaning::WishedHeading => style(Replay, "wished heading", 0xffe433, 1.0),
        Meaning::ActualHeading => style(Replay, "actual heading", 0x3ff06e, 1.0),
        Meaning::TestedShot => style(Replay, "tested shots", 0xff7a7a, 0.55),
        Meaning::ChosenShot => style(Replay, "chosen shot", 0xff3b30, 1.0),
        _ => return None,
    })
}

impl Style {
    pub fn to_json(self) -> Value {
        let group = match self.group {
            Group::Level => "Level",
            Group::Areas => "Areas",
            Group::Links => "Links",
            Group::Markers => "Markers",
            Group::Replay => "Replay",
        };
        json!({
            "group": group,
            "name": self.name.replace('_', " "),
            "colour": self.colour,
            "opacity": self.opacity,
            "shown": self.shown,
        })
    }
}

impl Layer {
    pub fn to_json(&self) -> Value {
        let mut json = self.style.to_json();
        json["faces"] = shapes_json(&self.faces);
        json["lines"] = shapes_json(&self.lines);
        json["members"] = self.members.into();
        json
    }
}
