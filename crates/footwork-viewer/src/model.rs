//! The library's debug views of a whole level, sorted into layers.

use footwork::{
    AreaInfo, DebugDraw, Figure, LinkId, LinkInfo, LinkKind, MarkerKind, Meaning, MoverId, Nav, Vec3, World,
};

use crate::cutaway::Cutaway;
use crate::in_play::areas_in_play;
use crate::layers::{self, Layer, Style, style_of};
use crate::sketch;
use crate::space::{Space, bounds_of, clipped, rounded, simplified};

/// A level with less of its floor under a roof than this is shown whole.
const OPEN_AIR: f32 = 0.6;
/// More drops or jumps than this hide the level, so their layer starts off.
const CROWDED: usize = 100;
/// Liquids and hazards are cut off this far from any area: some span a level's whole sky.
const OUTSKIRTS: f32 = 128.0;

pub struct Model {
    pub nav: Nav,
    pub title: String,
    pub space: Space,
    pub layers: Vec<Layer>,
    pub areas: Vec<Area>,
    pub links: Vec<Link>,
    pub movers: Vec<Mover>,
    pub markers: Vec<Marker>,
    /// The corners of the box that holds what is in play.
    pub bounds: (Vec3, Vec3),
}

pub struct Area {
    pub info: AreaInfo,
    pub layer: usize,
    pub colour: u32,
    /// Some chain of links leads to it from a spawn, or from the level's main part.
    pub is_in_play: bool,
    pub faces: Vec<Vec<Vec3>>,
    pub flags: String,
}

pub struct Link {
    pub info: LinkInfo,
    pub layer: usize,
    /// The numbers of the areas that it leaves and enters.
    pub ends: [usize; 2],
    /// Its trajectory. Every other run is a step through a teleporter.
    pub runs: Vec<Vec<Vec3>>,
    pub flags: String,
}

pub struct Mover {
    pub id: MoverId,
    pub layer: usize,
    /// Where it starts.
    pub faces: Vec<Vec<Vec3>>,
}

pub struct Marker {
    pub layer: usize,
    pub kind: MarkerKind,
    pub name: String,
    pub position: Vec3,
}

impl Model {
    pub fn new(nav: &Nav, title: &str) -> Self {
        let (layers, areas, links, movers, markers, bounds) = Default::default();
        let (title, space) = (title.to_owned(), Space::of(nav));
        let mut model =
            Self { nav: nav.clone(), title, space, layers, areas, links, movers, markers, bounds };
        model.layer(layers::SOLID);
        let links: Vec<LinkInfo> = nav.links().filter_map(|link| nav.link(link)).collect();
        model.add_areas(nav, &links);
        model.add_level(nav);
        model.add_movers(nav);
        model.add_links(nav, links);
        model
    }

    /// The index of a style's layer, which is added if it is new.
    fn layer(&mut self, style: Style) -> usize {
        let is_same = |layer: &Layer| (layer.style.group, layer.style.name) == (style.group, style.name);
        self.layers.iter().position(is_same).unwrap_or_else(|| {
            self.layers.push(Layer { style, faces: Vec::new(), lines: Vec::new(), members: 0 });
            self.layers.len() - 1
        })
    }

    fn join(&mut self, style: Style) -> usize {
        let layer = self.layer(style);
        self.layers[layer].members += 1;
        layer
    }

    fn add_face(&mut self, style: Style, face: Vec<Vec3>) {
        if !face.is_empty() {
            let layer = self.layer(style);
            self.layers[layer].faces.push(face);
        }
    }

    fn add_line(&mut self, meaning: Meaning, line: Vec<Vec3>) {
        if let Some(layer) = style_of(meaning).map(|style| self.layer(style)) {
            self.layers[layer].lines.push(line);
        }
    }

    fn add_areas(&mut self, nav: &Nav, links: &[LinkInfo]) {
        let space = self.space;
        for (id, is_in_play) in nav.areas().zip(areas_in_play(nav, links)) {
            let info = nav.area(id).expect("it is this map's area");
            let (mut faces, mut flags) = (Vec::new(), String::new());
            DebugDraw::new(|_, figure| match figure {
                Figure::Face(corners) if info.outline.is_empty() => {
                    faces.push(rounded(space.footings(corners)))
                }
                Figure::Face(corners) => faces.push(space.footings(corners)),
                Figure::Text(_, text) => text.clone_into(&mut flags),
                _ => {}
            })
            .area(nav, id);
            let style = info
                .mover
                .map(|_| layers::ON_MOVERS)
                .or(style_of(Meaning::Area(info.kind)))
                .filter(|_| is_in_play);
            let layer = self.join(style.unwrap_or(layers::CUT_OFF));
            self.areas.push(Area {
                info,
                layer,
                colour: self.layers[layer].style.colour,
                is_in_play,
                faces,
                flags,
            });
        }
        self.colour_storeys();
        let in_play =
            self.areas.iter().filter(|area| area.is_in_play).flat_map(|area| area.faces.iter().flatten());
        let markers = nav.level().markers().map(|marker| space.point(marker.position));
        self.bounds = bounds_of(in_play.copied().chain(markers));
        if self.bounds.0.x > self.bounds.1.x {
            let solids = nav.level().faces(footwork::Contents::Solid).flatten();
            self.bounds = bounds_of(solids.map(|corner| space.point(corner)).chain([Vec3::ZERO]));
        }
        DebugDraw::new(|meaning, figure| {
            if let Figure::Line(edge) = figure
                && self.area_at(edge[0].midpoint(edge[1])).is_some_and(|area| area.is_in_play)
            {
                self.add_line(meaning, space.footings(edge));
            }
        })
        .walls(nav, Vec3::ZERO, f32::INFINITY);
    }

    fn area_at(&self, point: Vec3) -> Option<&Area> {
        self.areas.get(self.nav.area(self.nav.area_at(point)?)?.number)
    }

    fn colour_storeys(&mut self) {
        let (space, layers) = (self.space, &self.layers);
        let ground = self.areas.iter_mut().filter(|area| layers[area.layer].style == layers::GROUND);
        let mut ground: Vec<(f32, &mut Area)> =
            ground.map(|area| (space.point(area.info.centre).z, area)).collect();
        ground.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A few perches and pits are not to use up the range.
        let outliers = ground.len() / 40;
        let [low, .., high] =
            ground[outliers..ground.len() - outliers].iter().map(|area| area.0).collect::<Vec<_>>()[..]
        else {
            return;
        };
        for (height, area) in ground {
            let share = 0.5 + (height - low.midpoint(high)) / (high - low).max(256.0);
            area.colour = layers::storey_colour(share.clamp(0.0, 1.0));
        }
    }

    fn add_level(&mut self, nav: &Nav) {
        let (space, (low, high)) = (self.space, self.bounds);
        // An item that is out of reach is to be seen with its surroundings.
        let marked = nav.level().markers().filter_map(|marker| self.area_at(marker.position));
        let floors =
            self.areas.iter().filter(|area| area.is_in_play).chain(marked).flat_map(|area| &area.faces);
        let cutaway = Cutaway::new(nav.level(), space, floors);
        DebugDraw::new(|meaning, figure| match (style_of(meaning), figure, meaning) {
            (Some(layers::SOLID), Figure::Face(corners), _) if cutaway.roofed_share < OPEN_AIR => {
                self.add_face(layers::SOLID, space.points(corners));
            }
            (Some(layers::SOLID), Figure::Face(corners), _) => {
                for cut in cutaway.cut(&space.points(corners)) {
                    self.add_face(layers::SOLID, cut.low);
                    self.add_face(layers::OVERHEAD, cut.overhead);
                }
            }
            (Some(layers::CLIP), Figure::Face(corners), _) => {
                for cut in cutaway.cut(&space.points(corners)) {
                    self.add_face(layers::CLIP, cut.low);
                }
            }
            (Some(style), Figure::Face(corners), _) => {
                let inside = (0..2).fold(space.points(corners), |face, axis| {
                    let face = clipped(&face, |at| at[axis] - high[axis] - OUTSKIRTS);
                    clipped(&face, |at| low[axis] - OUTSKIRTS - at[axis])
                });
                self.add_face(style, inside);
            }
            (Some(style), Figure::Text(at, name), Meaning::Marker(kind)) => {
                let layer = self.join(style);
                self.markers.push(Marker { layer, kind, name: name.to_owned(), position: space.point(at) });
            }
            _ => {}
        })
        .level(nav.level());
    }

    fn add_movers(&mut self, nav: &Nav) {
        let space = self.space;
        DebugDraw::new(|meaning, figure| match (meaning, figure) {
            (Meaning::Mover(id), Figure::Face(corners)) => match self.movers.last_mut() {
                Some(mover) if mover.id == id => mover.faces.push(space.points(corners)),
                _ => {
                    let layer = self.join(layers::MOVERS);
                    self.movers.push(Mover { id, layer, faces: vec![space.points(corners)] });
                }
            },
            (_, Figure::Line(path)) => self.add_line(meaning, space.points(path)),
            _ => {}
        })
        .movers(nav.level(), &World::new(nav.level()));
    }

    fn add_links(&mut self, nav: &Nav, links: Vec<LinkInfo>) {
        let space = self.space;
        for (id, info) in nav.links().zip(links) {
            let (runs, flags) = match sketch::runs(&info, nav, space) {
                Some(runs) => (runs, String::new()),
                None => drawn(nav, id, space),
            };
            let flags = if info.is_proven { flags } else { "unproven".to_owned() };
            let ends = ends_of(nav, &info);
            let style = style_of(Meaning::Link(info.kind)).filter(|_| self.areas[ends[0]].is_in_play);
            let layer = self.join(style.unwrap_or(layers::CUT_OFF_LINKS));
            self.links.push(Link { info, layer, ends, runs, flags });
        }
        for link in &self.links {
            let layer = &mut self.layers[link.layer];
            layer.style.shown &= match link.info.kind {
                LinkKind::Walk | LinkKind::Crouch | LinkKind::Swim | LinkKind::Fly => false,
                LinkKind::Drop | LinkKind::Barrier | LinkKind::Jump => layer.members <= CROWDED,
                _ => true,
            };
        }
    }
}

/// A link's runs and flags, as the library draws it.
fn drawn(nav: &Nav, id: LinkId, space: Space) -> (Vec<Vec<Vec3>>, String) {
    let (mut runs, mut flags): (Vec<Vec<Vec3>>, _) = Default::default();
    DebugDraw::new(|meaning, figure| match figure {
        Figure::Line(points) => {
            if (meaning == Meaning::Teleportation) == runs.len().is_multiple_of(2) {
                runs.push(Vec::new());
            }
            runs.push(rounded(simplified(&space.footings(points))));
        }
        Figure::Text(_, text) => text.clone_into(&mut flags),
        _ => {}
    })
    .link(nav, id);
    (runs, flags)
}

pub(super) fn ends_of(nav: &Nav, link: &LinkInfo) -> [usize; 2] {
    [link.from, link.to].map(|area| nav.area(area).expect("it is this map's area").number)
}
