//! Writes binary glTF 2.0: a node for each layer, mover and marker, in the level's units and with Y up.

use std::io::{Error, Result};

use footwork::Vec3;
use serde_json::{Value, json};

use crate::Model;
use crate::layers::{Group, Style};
use crate::space::{bounds_of, normal_of};

const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;
/// Areas and links are raised this far, so that they do not flicker against the floor.
const RAISE: f32 = 1.0;

#[derive(Default)]
struct Document {
    /// The viewer's units in one of the level's.
    scale: f32,
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

type Shapes<'a> = Vec<&'a Vec<Vec3>>;

pub fn glb(model: &Model) -> Result<Vec<u8>> {
    let mut document = Document { scale: model.space.scale, ..Document::default() };
    for (index, layer) in model.layers.iter().enumerate() {
        let areas = model.areas.iter().filter(|area| area.layer == index).flat_map(|area| &area.faces);
        let links = model.links.iter().filter(|link| link.layer == index).flat_map(|link| &link.runs);
        let prefix = match layer.style.group {
            Group::Areas => "areas",
            Group::Links if model.nav.is_proven() => "links",
            Group::Links => "unproven links",
            _ => "level",
        };
        let (faces, lines) =
            (layer.faces.iter().chain(areas).collect(), layer.lines.iter().chain(links).collect());
        document.add_mesh(&format!("{prefix}: {}", layer.style.name), layer.style, faces, lines);
    }
    for mover in &model.movers {
        let name = format!("mover {}", mover.id.number());
        document.add_mesh(&name, model.layers[mover.layer].style, mover.faces.iter().collect(), Vec::new());
    }
    for marker in &model.markers {
        let translation = (y_up(marker.position) / document.scale).to_array();
        document.nodes.push(json!({ "name": marker.name, "translation": translation }));
    }
    document.into_bytes(&model.title)
}

fn y_up(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.z, 0.0 - vector.y)
}

impl Document {
    fn add_mesh(&mut self, name: &str, style: Style, faces: Shapes, lines: Shapes) {
        let (scale, raise) = (self.scale, if style.group == Group::Level { 0.0 } else { RAISE });
        let place = |point: Vec3| y_up(point + Vec3::Z * raise) / scale;
        let (mut corners, mut normals) = (Vec::new(), Vec::new());
        for face in faces.into_iter().filter(|face| normal_of(face) != Vec3::ZERO) {
            corners.extend(face[1..].windows(2).flat_map(|pair| [face[0], pair[0], pair[1]]).map(place));
            normals.resize(corners.len(), y_up(normal_of(face)));
        }
        let ends: Vec<Vec3> =
            lines.iter().flat_map(|line| line.windows(2).flatten()).map(|&end| place(end)).collect();
        let (material, mut primitives) = (self.materials.len(), Vec::new());
        if !corners.is_empty() {
            let attributes =
                json!({ "POSITION": self.accessor(&corners), "NORMAL": self.accessor(&normals) });
            primitives.push(json!({ "mode": TRIANGLES, "material": material, "attributes": attributes }));
        }
        if !ends.is_empty() {
            let attributes = json!({ "POSITION": self.accessor(&ends) });
            primitives.push(json!({ "mode": LINES, "material": material, "attributes": attributes }));
        }
        if primitives.is_empty() {
            return;
        }
        let [_, red, green, blue] =
            style.colour.to_be_bytes().map(|part| (f32::from(part) / 255.0).powf(2.2));
        self.materials.push(json!({
            "name": name,
            "alphaMode": if style.opacity < 1.0 { "BLEND" } else { "OPAQUE" },
            "pbrMetallicRoughness": { "baseColorFactor": [red, green, blue, style.opacity], "metallicFactor": 0 },
        }));
        self.nodes.push(json!({ "name": name, "mesh": self.meshes.len() }));
        self.meshes.push(json!({ "name": name, "primitives": primitives }));
    }

    fn accessor(&mut self, vectors: &[Vec3]) -> usize {
        let (index, (low, high)) = (self.accessors.len(), bounds_of(vectors.iter().copied()));
        let (offset, length) = (self.binary.len(), size_of_val(vectors));
        self.binary.extend(vectors.iter().flat_map(|vector| vector.to_array()).flat_map(f32::to_le_bytes));
        self.views
            .push(json!({ "buffer": 0, "byteOffset": offset, "byteLength": length, "target": ARRAY_BUFFER }));
        self.accessors.push(json!({
            "bufferView": index,
            "componentType": FLOAT,
            "type": "VEC3",
            "count": vectors.len(),
            "min": low.to_array(),
            "max": high.to_array(),
        }));
        index
    }

    fn into_bytes(mut self, title: &str) -> Result<Vec<u8>> {
        let mut root = json!({ "name": title });
        if !self.nodes.is_empty() {
            root["children"] = (0..self.nodes.len()).collect();
        }
        let mut json = json!({
            "asset": { "version": "2.0", "generator": "footwork" },
            "scene": 0,
            "scenes": [{ "nodes": [self.nodes.len()] }],
        });
        self.nodes.push(root);
        let buffers = (!self.binary.is_empty()).then(|| json!({ "byteLength": self.binary.len() }));
        let lists = [
            ("nodes", self.nodes),
            ("meshes", self.meshes),
            ("materials", self.materials),
            ("accessors", self.accessors),
            ("bufferViews", self.views),
            ("buffers", buffers.into_iter().collect()),
        ];
        // The format forbids empty lists and chunks.
        for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            json[key] = list.into();
        }
        let mut text = serde_json::to_vec(&json)?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let mut chunks = Vec::new();
        for (tag, bytes) in
            [(b"JSON", text), (b"BIN\0", self.binary)].iter().filter(|chunk| !chunk.1.is_empty())
        {
            chunks.extend(
                [&u32::try_from(bytes.len()).map_err(Error::other)?.to_le_bytes()[..], *tag, bytes].concat(),
            );
        }
        let length = u32::try_from(12 + chunks.len()).map_err(Error::other)?;
        Ok([b"glTF", &2_u32.to_le_bytes()[..], &length.to_le_bytes(), &chunks].concat())
    }
}
