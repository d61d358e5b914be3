//! footwork
