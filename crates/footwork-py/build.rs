//! Lets a plain `cargo build` leave Python's symbols undefined on macOS, as it does elsewhere.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
