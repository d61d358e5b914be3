//! Writes the self-contained page. `page/data.js` describes the data in it.

use std::io::{BufWriter, Write};
use std::num::NonZero;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use footwork::{LinkKind, MarkerKind, Nav, Problem, Vec3};
use serde_json::{Value, json};

use crate::layers::Layer;
use crate::space::{flat_json, shapes_json};
use crate::{Model, Recording, answers};

use crate::picture::colour_of;
use crate::text::rounded;

/// Each comes after those that it imports.
const SCRIPTS: &[&str] = &[
    include_str!("page/vector.js"),
    include_str!("page/data.js"),
    include_str!("page/dom.js"),
    include_str!("page/camera.js"),
    include_str!("page/controls.js"),
    include_str!("page/renderer.js"),
    include_str!("page/state.js"),
    include_str!("page/routes.js"),
    include_str!("page/replay.js"),
    include_str!("page/picking.js"),
    include_str!("page/scene.js"),
    include_str!("page/overlay.js"),
    include_str!("page/legend.js"),
    include_str!("page/inspector.js"),
    include_str!("page/timeline.js"),
    include_str!("page/main.js"),
];

const UNPROVEN: &str = "Unproven: links and routes are the AAS file's own";

/// A page that shows a compiled level, and needs no other file and no network.
#[non_exhaustive]
pub struct Page<'a> {
    nav: &'a Nav,
    title: &'a str,
    /// A line under the title.
    pub summary: &'a str,
    /// `None` if the level was not checked.
    pub problems: Option<Vec<Problem>>,
    /// What the page plays back.
    pub replay: Option<&'a Recording>,
    /// A name for each actor of the replay.
    pub cast: &'a [String],
    /// Points that must be among the goals that can be picked.
    pub goals: &'a [Vec3],
    /// How many threads find the routes to the goals. `None` is one a core.
    pub threads: Option<usize>,
}

impl<'a> Page<'a> {
    /// A page of the level, its areas and its links.
    pub fn new(nav: &'a Nav, title: &'a str) -> Self {
        Self { nav, title, summary: "", problems: None, replay: None, cast: &[], goals: &[], threads: None }
    }

    /// The text of the file.
    pub fn html(self) -> String {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.unwrap_or_else(cores).max(1);
        let packed = packed(&self.into_json(threads)).expect("it is written to memory");
        // The scripts share one scope here, so their imports are not needed.
        let script =
            SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
        // All that comes from the level is inside the base64, where it cannot be taken for markup.
        include_str!("page/index.html")
            .replace("/* style */", include_str!("page/style.css"))
            .replace("/* script */", &script.collect::<Vec<_>>().join("\n"))
            .replace("/* data */", &BASE64_STANDARD.encode(packed))
    }

    fn into_json(self, threads: usize) -> Value {
        let model = Model::new(self.nav, self.title);
        let (space, point) = (model.space, |point: Vec3| flat_json(&[point]));
        let kind = |kind: LinkKind| LinkKind::ALL.iter().position(|&other| other == kind);
        let areas = model.areas.iter().map(|area| {
            json!({
                "layer": area.layer,
                "colour": area.colour,
                "isInPlay": area.is_in_play,
                "kind": kind(area.info.kind),
                "centre": point(space.footing(area.info.centre)),
                "faces": shapes_json(&area.faces),
                "flags": area.flags,
            })
        });
        let links = model.links.iter().map(|link| {
            let [start, end] = [link.info.start, link.info.end].map(|point| space.footing(point));
            json!({
                "layer": link.layer,
                "kind": kind(link.info.kind),
                "from": link.ends[0],
                "to": link.ends[1],
                "ends": if start == end { point(start.round()) } else { flat_json(&[start, end]) },
                "seconds": rounded(link.info.seconds),
                "runs": shapes_json(&link.runs),
                "flags": link.flags,
            })
        });
        let movers = model.movers.iter().map(|mover| {
            let index = self.nav.level().movers().position(|id| id == mover.id);
            json!({ "layer": mover.layer, "index": index, "faces": shapes_json(&mover.faces) })
        });
        let markers = model.markers.iter().map(|marker| {
            let [is_spawn, is_exit] = [MarkerKind::Spawn, MarkerKind::Exit].map(|kind| marker.kind == kind);
            json!({ "layer": marker.layer, "isSpawn": is_spawn, "isExit": is_exit, "name": marker.name, "position": point(marker.position) })
        });
        let problem = |problem: &Problem| {
            let position = point(space.point(problem.position));
            json!({ "kind": problem.kind.name(), "position": position, "reason": problem.reason })
        };
        let kinds =
            LinkKind::ALL.iter().map(|&kind| json!({ "name": kind.name(), "colour": colour_of(kind) }));
        let parts: [(&str, Value); 13] = [
            ("title", self.title.into()),
            ("summary", if self.nav.is_proven() { self.summary } else { UNPROVEN }.into()),
            ("space", json!({ "isYUp": space.is_y_up, "scale": space.scale, "feet": space.feet })),
            ("bounds", flat_json(&[model.bounds.0, model.bounds.1])),
            ("kinds", kinds.collect()),
            ("layers", model.layers.iter().map(Layer::to_json).collect()),
            ("areas", areas.collect()),
            ("links", links.collect()),
            ("movers", movers.collect()),
            ("markers", markers.collect()),
            (
                "problems",
                self.problems.map_or(Value::Null, |problems| problems.iter().map(problem).collect()),
            ),
            ("goals", answers::to_json(&model, self.goals, threads)),
            ("replay", self.replay.map_or(Value::Null, |replay| replay.to_json(self.cast))),
        ];
        parts.into_iter().collect()
    }
}

fn packed(data: &Value) -> std::io::Result<Vec<u8>> {
    let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    serde_json::to_writer(&mut packer, data)?;
    packer.flush()?;
    packer.into_inner()?.finish()
}
