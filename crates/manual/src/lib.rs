//! The manual's pages, so that their examples run as tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/pull.md")]
struct Pull;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/steering.md")]
struct Steering;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/aim.md")]
struct Aim;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/agents.md")]
struct Agents;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/routes.md")]
struct Routes;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/viewer.md")]
struct Viewer;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/levels.md")]
struct Levels;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/level-files.md")]
struct LevelFiles;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/editing.md")]
struct Editing;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/start-rust.md")]
struct StartRust;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/controllers.md")]
struct Controllers;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/export.md")]
struct Export;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/scripts.md")]
struct Scripts;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/start-bevy.md")]
struct StartBevy;
