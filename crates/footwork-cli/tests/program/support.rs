use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::bsp_writer::{Bsp, SOLID};

/// A floor from x = -512 to 0, an island a jump away from 160 to 416, and another out of reach from 1024.
pub fn islands() -> Bsp {
    let mut bsp = Bsp::default();
    for (west, east) in [(-512.0, 0.0), (160.0, 416.0), (1024.0, 1280.0)] {
        bsp.cuboid([west, -128.0, -16.0], [east, 128.0, 0.0], SOLID);
    }
    bsp.entity("info_player_deathmatch", "origin=-400 0 24");
    bsp.entity("item_health", "origin=300 0 16");
    bsp
}

/// A scratch folder to run in. It starts with `islands.bsp`.
pub struct Folder(TempDir);

pub struct Reply {
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("islands.bsp", islands().bytes());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_footwork"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    /// Runs the program, which must exit with `status`.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> Reply {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "footwork {arguments}\n{stdout}{stderr}");
        Reply { stdout, stderr }
    }

    #[track_caller]
    pub fn json(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), status).stdout).unwrap()
    }

    /// The rows of a trace: the nine numbers, and the status.
    #[track_caller]
    pub fn trace(&self, name: &str) -> Vec<([f64; 9], String)> {
        let text = String::from_utf8(self.read(name)).unwrap();
        let rows = text.lines().skip(1).map(|line| {
            let cells: Vec<&str> = line.split('\t').collect();
            (std::array::from_fn(|column| cells[column].parse().unwrap()), cells[9].to_owned())
        });
        rows.collect()
    }

    /// The program must refuse, with a message that holds all these parts.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, parts: &[&str]) {
        let reply = self.run(arguments, 2);
        assert_eq!(reply.stdout, "");
        for part in parts {
            assert!(reply.stderr.contains(part), "footwork {arguments}: no \"{part}\" in: {}", reply.stderr);
        }
    }
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
pub fn vector(value: &Value) -> footwork::Vec3 {
    [0, 1, 2].map(|axis| number(&value[axis]) as f32).into()
}

/// The `kind` of each of a list's objects.
#[track_caller]
pub fn kinds(value: &Value) -> Vec<&str> {
    list(value).iter().map(|object| object["kind"].as_str().unwrap()).collect()
}
