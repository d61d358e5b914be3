use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, islands, kinds, number};

#[test]
fn it_writes_a_file_that_routes_and_says_what_is_in_it() {
    let folder = Folder::new();
    folder.write("far.bsp", islands().entity("item_quad", "origin=1100 0 16").bytes());
    let json = folder.json("export far.bsp -o far.aas", 0);
    assert_eq!(number(&json["bytes"]) as usize, folder.read("far.aas").len());
    assert!(number(&json["links"]["jump"]) >= 2.0 && number(&json["clusters"]) == 1.0);
    assert_eq!(kinds(&json["warnings"]), ["item_unreachable"]);
    assert!(kinds(&folder.json("route far.aas --from -400,0,24 --to 300,0,24", 0)["legs"]).contains(&"jump"));
}

#[test]
fn every_way_to_ask_gives_the_same_file() {
    let folder = Folder::new();
    folder.run("export islands.bsp -o expected.aas", 0);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["maps/islands.bsp", "maps/other.bsp"] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(&folder.read("islands.bsp")).unwrap();
    }
    folder.write("pack.pk3", archive.finish().unwrap().into_inner());
    fs::create_dir(folder.path("out")).unwrap();
    for (arguments, file) in [
        ("export pack.pk3 --map islands --threads 2 -o packed.aas", "packed.aas"),
        ("-bsp2aas islands.bsp", "islands.aas"),
        ("-forcesidesvisible -optimize -threads 2 -bsp2aas islands.bsp -output out", "out/islands.aas"),
        ("-BSP2AAS islands -output named.aas", "named.aas"),
    ] {
        folder.run(arguments, 0);
        assert!(folder.read(file) == folder.read("expected.aas"), "{arguments}");
    }
}

#[test]
fn other_switches_and_other_levels_are_refused() {
    let folder = Folder::new();
    folder.write("yard.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 3 2\n");
    folder.refuses("-bsp2aas islands.bsp -grapplereach", &["-grapplereach", "grappling hook"]);
    folder.refuses("-reach islands.bsp", &["-reach", "-bsp2aas"]);
    folder.refuses("-bsp2aas islands.bsp -fast", &["-fast", "-output"]);
    folder.refuses("-bsp2aas islands.bsp -threads many", &["-threads", "many"]);
    folder.refuses("-bsp2aas islands.bsp -output", &["-output needs a folder"]);
    folder.refuses("-bsp2aas islands.bsp -output nowhere", &["no such folder"]);
    folder.refuses("-bsp2aas", &["name the level"]);
    folder.refuses("-bsp2aas missing.bsp", &["missing.bsp", "cannot be read"]);
    folder.refuses("export yard.obj -o yard.aas", &["yard.obj", "Quake III"]);
    folder.refuses("export demo -o demo.aas", &["Quake III"]);
    folder.refuses("export islands.bsp -o a.aas --profile doom", &["--profile"]);
    folder.refuses("export islands.bsp -o a.aas --map islands", &["not an archive"]);
    folder.refuses("export islands.bsp -o islands.bsp", &["is an input"]);
    folder.refuses("export islands.bsp -o yard.obj", &["is a level"]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn an_existing_file_is_replaced_only_by_a_complete_one() {
    let folder = Folder::new();
    folder.write("broken.bsp", &folder.read("islands.bsp")[..400]);
    folder.write("broken.aas", "the old file");
    folder.refuses("-bsp2aas broken.bsp", &["broken.bsp", "truncated"]);
    assert_eq!(folder.read("broken.aas"), b"the old file");

    // A game that has the old file open goes on seeing all of it.
    fs::hard_link(folder.path("broken.aas"), folder.path("open.aas")).unwrap();
    folder.run("export islands.bsp -o broken.aas", 0);
    assert!(folder.read("broken.aas").starts_with(b"EAAS"));
    assert_eq!(folder.read("open.aas"), b"the old file");
}
