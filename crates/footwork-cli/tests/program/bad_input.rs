use crate::support::{Folder, islands};

fn changed(bytes: &[u8], index: usize, to: u8) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[index] = to;
    bytes
}

#[test]
fn a_damaged_file_is_named_with_its_cause() {
    let folder = Folder::new();
    folder.run("build islands.bsp -o good.nav", 0);
    let (nav, bsp) = (folder.read("good.nav"), islands().bytes());
    let middle = nav.len() / 2;
    let cases = [
        ("a.nav", nav[..middle].to_vec(), "truncated"),
        ("b.nav", nav[..5].to_vec(), "truncated"),
        ("c.nav", changed(&nav, middle, !nav[middle]), "corrupt"),
        ("d.nav", changed(&nav, 8, 99), "version 99"),
        ("e.nav", changed(&nav, 0, b'?'), "not a .nav file"),
        ("f.bsp", bsp[..bsp.len() / 2].to_vec(), "truncated"),
        ("g.bsp", changed(&bsp, 4, 99), "version 99"),
        ("h.bsp", Vec::new(), "empty"),
        ("i.bsp", b"a shopping list".to_vec(), "not a level"),
        ("j.pk3", b"PK\x03\x04".to_vec(), "damaged"),
    ];
    for (name, bytes, cause) in cases {
        folder.write(name, bytes);
        for command in
            ["check", "build -o out.nav", "route --from 0,0,0 --to 0,0,0", "run --from 0,0,0 --to 0,0,0"]
        {
            folder.refuses(&format!("{command} {name}"), &[name, cause]);
        }
    }
    folder.refuses("check missing.bsp", &["missing.bsp", "cannot be read"]);
    assert!(!folder.path("out.nav").exists());
}

#[test]
fn absurd_arguments_are_refused() {
    let folder = Folder::new();
    for point in ["NaN,0,0", "0,inf,0", "0,0,1e30", "1,2", "1,2,3,4", "a,b,c"] {
        folder.refuses(&format!("route demo --from {point} --to 0,0,0"), &["--from", point]);
    }
    for option in ["--hz 0", "--hz -60", "--hz NaN", "--hz 1e9", "--threads 0", "--forbid somersault"] {
        let parts: Vec<&str> = option.split(' ').collect();
        folder.refuses(&format!("run demo --from 0,0,0 --to 0,0,0 {option}"), &parts);
    }
    folder.refuses("run demo --from 0,0,0", &["--to"]);
    folder.refuses("run demo --trips t.tsv --trace out.tsv", &["--trips", "--trace"]);
}

#[test]
fn a_bad_profile_is_explained() {
    let folder = Folder::new();
    folder.refuses("check demo --profile quake9", &["quake9", "humanoid"]);
    folder.write("body.toml", "run_speed = nan");
    folder.refuses("check demo --profile body.toml", &["body.toml", "run_speed"]);
}

#[test]
fn an_input_is_never_written_over() {
    let folder = Folder::new();
    folder.write("body.toml", "run_speed = 300");
    for arguments in [
        "build islands.bsp -o ./islands.bsp",
        "build islands.bsp --profile body.toml -o body.toml",
        "run islands.bsp --from -400,0,24 --to -300,0,24 --trace islands.bsp",
        "demo --profile body.toml -o body.toml",
    ] {
        folder.refuses(arguments, &["is an input"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("islands.bsp", folder.path("link.nav")).unwrap();
        folder.refuses("build islands.bsp -o link.nav", &["link.nav", "is an input"]);
    }
    assert!(folder.read("islands.bsp") == islands().bytes());
    assert_eq!(folder.read("body.toml"), b"run_speed = 300");
}

#[test]
fn an_output_is_replaced_whole_or_left_alone() {
    let folder = Folder::new();
    folder.write("out.nav", "old");
    folder.refuses("build missing.bsp -o out.nav", &["missing.bsp"]);
    assert_eq!(folder.read("out.nav"), b"old");
    folder.refuses("build islands.bsp -o nowhere/out.nav", &["nowhere/out.nav", "no such folder"]);

    // The old content lives on under another name only if it was never written into.
    std::fs::hard_link(folder.path("out.nav"), folder.path("old.nav")).unwrap();
    folder.run("build islands.bsp -o out.nav", 0);
    assert!(footwork::Nav::recognises(&folder.read("out.nav")));
    assert_eq!(folder.read("old.nav"), b"old");
    assert_eq!(std::fs::read_dir(folder.path(".")).unwrap().count(), 3);
}
