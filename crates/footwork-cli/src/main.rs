//! The `footwork` program.

fn main() {}
