//! The built-in scenes.

mod site;
mod tour;

use anyhow::{Result, bail};
use footwork::{Level, Vec3};

use site::Site;

pub const DEFAULT: &str = "tour";

type Plan = fn(&mut Site);

const SCENES: &[(&str, Plan)] = &[("tour", tour::build)];

/// A level, and how it looks.
pub struct Scene {
    pub name: &'static str,
    pub level: Level,
    pub faces: Vec<Face>,
    pub labels: Vec<(Vec3, &'static str)>,
}

/// Convex, and anticlockwise from outside.
pub struct Face {
    pub corners: Vec<Vec3>,
    pub material: Material,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Stone,
    /// What is underground.
    Rock,
    Trim,
    /// What moves.
    Brass,
    Iron,
    Button,
    Pad,
    Portal,
    Water,
    Lava,
}

/// The scene whose level is called `demo`.
pub fn default() -> Result<Scene> {
    named(DEFAULT)
}

pub fn named(wanted: &str) -> Result<Scene> {
    let Some(&(name, build)) = SCENES.iter().find(|scene| scene.0.eq_ignore_ascii_case(wanted.trim())) else {
        let names: Vec<&str> = SCENES.iter().map(|scene| scene.0).collect();
        bail!("there is no scene \"{wanted}\". The scenes are: {}", names.join(", "));
    };
    let mut site = Site::new();
    build(&mut site);
    site.finish(name)
}
