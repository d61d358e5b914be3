//! The manual's pages, so that their examples run as tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/aim.md")]
struct Aim;
