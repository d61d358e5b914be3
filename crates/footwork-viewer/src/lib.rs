//! Shows a compiled level as a [`Page`], a picture ([`png`]) or a model ([`glb`]), all made from footwork's debug
//! views. It also holds the [`demo_level`].
//!
//! ```
//! use footwork::{Nav, Profile};
//!
//! let nav = Nav::compile(&footwork_viewer::demo_level(), &Profile::quake3())?;
//! let page = footwork_viewer::Page::new(&nav, "demo").html();
//! assert!(page.contains("<canvas"));
//! # Ok::<(), footwork::Error>(())
//! ```

mod answers;
mod cutaway;
mod glb;
mod in_play;
mod layers;
mod model;
mod overview;
mod page;
mod picture;
mod recording;
mod scenery;
mod sketch;
mod space;
mod text;
mod track;

use footwork::{Level, Nav};

use model::Model;
pub use page::Page;
pub use recording::Recording;

/// The citadel that `footwork demo` plays in. It has every kind of link, and is made for `Profile::quake3`.
pub fn demo_level() -> Level {
    let mut site = scenery::Site::default();
    scenery::tour::build(&mut site);
    site.level.build().expect("the demo level is valid")
}

/// A picture of the level, its areas and its links, as a PNG file.
pub fn png(nav: &Nav, title: &str) -> Vec<u8> {
    overview::png(&Model::new(nav, title))
}

/// The level, its areas and its links, as a binary glTF file. It fails if that would be over the format's 4 GB.
pub fn glb(nav: &Nav, title: &str) -> std::io::Result<Vec<u8>> {
    glb::glb(&Model::new(nav, title))
}

/// What the `footwork` program shares with this crate, whose exact version it names. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::picture::{Overview, png as scene_png};
    pub use crate::recording::{Note, add_with_notes};
    pub use crate::scenery::{Material, Scenery, Site, Span, cuboid, masonry, point, tour};
    pub use crate::text::{counted, point_text, rounded};
    pub use crate::track::{Footprint, Track};
}
