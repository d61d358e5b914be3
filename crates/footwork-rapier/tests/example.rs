//! The example, run as its user runs it.

use std::process::{Command, Output};

/// Two islands with a gap of 2.5 m. The second is 0.5 m higher, and has a terrace 1 m above that.
const ISLANDS: &str = "v -6 0 -3\nv -6 0 3\nv 0 0 3\nv 0 0 -3\nf 1 2 3 4\n\
    v 2.5 0.5 -3\nv 2.5 0.5 3\nv 8 0.5 3\nv 8 0.5 -3\nf 5 6 7 8\n\
    v 8 1.5 -3\nv 8 1.5 3\nv 12 1.5 3\nv 12 1.5 -3\nf 9 10 11 12\nf 8 7 10 9\n";

fn run(arguments: &[&str]) -> Output {
    let program = std::env::var_os("CARGO_BIN_EXE_footwork-rapier").expect("cargo sets it for tests");
    Command::new(program).args(arguments).output().unwrap()
}

/// The trips that arrived, and those with a jump or drop.
#[track_caller]
fn counts(arguments: &[&str]) -> [u32; 2] {
    let output = run(arguments);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{text}{}", String::from_utf8_lossy(&output.stderr));
    ["arrived: ", "with a jump or drop: "].map(|label| {
        let line = text.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        line.split(' ').next().unwrap().parse().unwrap()
    })
}

#[test]
fn with_no_arguments_it_crosses_the_demo_level() {
    let [arrived, airborne] = counts(&[]);
    assert!(arrived >= 99 && airborne >= 20, "{arrived} arrived, and {airborne} jumped or dropped");
}

#[test]
fn it_jumps_between_the_islands_of_a_file_whichever_physics_prove_the_links() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("islands.obj");
    std::fs::write(&path, ISLANDS).unwrap();
    for option in ["--hz=60", "--hz=30", "--prove"] {
        let [arrived, airborne] = counts(&[path.to_str().unwrap(), "--trips=20", option]);
        assert!(
            arrived == 20 && airborne >= 10,
            "{option}: {arrived} arrived, and {airborne} jumped or dropped"
        );
    }
}

#[test]
fn bad_input_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tile.obj");
    std::fs::write(&path, "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n").unwrap();
    for (argument, cause) in
        [("missing.glb", "missing.glb"), ("--trips=0", "--trips"), (path.to_str().unwrap(), "has a route")]
    {
        let output = run(&[argument]);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{argument}");
    }
}
