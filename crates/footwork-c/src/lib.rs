//! footwork's C interface. cbindgen turns these modules, comments and all, into `include/footwork.h`.
//!
//! C can put any bits in an enum or a `bool`, so each one that comes in is a `MaybeUninit` until it is checked.
//! A struct that starts with `size` may be shorter than ours, so it is never behind a reference.

#![allow(
    unsafe_code,
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "all of it is FFI, under the one contract that opens the header: a pointer is null or valid"
)]
#![allow(non_camel_case_types, non_snake_case, reason = "the names are C's")]

mod agent;
mod agent_state;
mod aim;
mod basics;
mod body;
mod boundary;
mod builder;
mod command;
mod defaults;
mod edit;
mod level;
mod nav;
mod physics;
mod profile;
mod result;
mod route;
mod router;
mod shape;
mod shot;
mod steering;
mod tracer;
mod world;
