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
