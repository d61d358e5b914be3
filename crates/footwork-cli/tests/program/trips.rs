use serde_json::Value;

use crate::bsp_writer::SOLID;
use crate::support::{Folder, islands, number};

const LIST: &str = "map\ttrip\tstart_x\tstart_y\tstart_z\tgoal_x\tgoal_y\tgoal_z\n\
    islands\t0\t-400\t0\t24.125\t300\t0\t15\n\
    other\t1\t-400\t0\t24.125\t-100\t0\t15\n\
    islands\t2\t-400\t0\t24.125\t1100\t0\t15\n\
    islands\t3\t-400\t0\t24.125\t-370\t0\t15\n";

#[track_caller]
fn play(folder: &Folder, arguments: &str, list: impl AsRef<[u8]>, status: i32) -> Vec<Value> {
    folder.write("trips.tsv", list);
    let reply = folder.run(&format!("run {arguments} --trips trips.tsv --json"), status);
    reply.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn outcomes(trips: &[Value]) -> Vec<(u64, &str)> {
    trips.iter().map(|trip| (trip["trip"].as_u64().unwrap(), trip["outcome"].as_str().unwrap())).collect()
}

#[test]
fn this_levels_rows_are_played_by_the_referees_rules() {
    let folder = Folder::new();
    let trips = play(&folder, "islands.bsp", LIST, 1);
    assert_eq!(outcomes(&trips), [(0, "arrived"), (2, "no_route"), (3, "arrived")]);
    // The boxes touch 30 units apart, and a frame is 16 units long.
    assert!((270.0..287.0).contains(&number(&trips[0]["end"][0])), "{}", trips[0]);
    assert!(number(&trips[0]["predicted_seconds"]) > 2.0);
    assert_eq!(number(&trips[2]["seconds"]), 0.0);
    assert_eq!(trips, play(&folder, "islands.bsp --hz 20", LIST, 1));
    assert_ne!(trips, play(&folder, "islands.bsp --hz 60", LIST, 1));
}

#[test]
fn a_long_trip_times_out_at_a_minute_but_a_single_run_is_given_longer() {
    let folder = Folder::new();
    folder
        .write("other.bsp", islands().cuboid([-22000.0, -128.0, -16.0], [-512.0, 128.0, 0.0], SOLID).bytes());
    let trips = play(&folder, "other.bsp", LIST.replace("-100", "-21000"), 1);
    assert_eq!((outcomes(&trips), number(&trips[0]["seconds"])), (vec![(1, "timeout")], 60.0));
    let run = folder.json("run other.bsp --from -400,0,24 --to -21000,0,24", 0);
    assert!(number(&run["seconds"]) > 60.0);
}

#[test]
fn a_body_that_starts_in_a_deadly_place_dies() {
    let folder = Folder::new();
    let mut level = islands();
    level.brush_entity("trigger_hurt", "dmg=1000", [-404.0, -4.0, 0.0], [-396.0, 4.0, 64.0]);
    folder.write("other.bsp", level.bytes());
    assert_eq!(outcomes(&play(&folder, "other.bsp", LIST, 1)), [(1, "died")]);
}

#[test]
fn a_nav_file_knows_its_levels_name_unless_the_map_option_gives_another() {
    let folder = Folder::new();
    folder.run("build islands.bsp -o other.nav", 0);
    assert_eq!(play(&folder, "other.nav", LIST, 1), play(&folder, "islands.bsp", LIST, 1));
    assert_eq!(outcomes(&play(&folder, "other.nav --map other", LIST, 0)), [(1, "arrived")]);
    folder.run("build demo -o out.nav", 0);
    folder.refuses("run out.nav --trips trips.tsv", &["trips.tsv", "\"out\"", "islands, other", "--map"]);
}

#[test]
fn a_level_from_an_archive_has_the_name_of_its_entry() {
    let folder = Folder::new();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(folder.path("pak.pk3")).unwrap());
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    archive.start_file("maps/Other.bsp", stored).unwrap();
    std::io::Write::write_all(&mut archive, &islands().bytes()).unwrap();
    archive.finish().unwrap();
    folder.run("build pak.pk3 -o out.nav", 0);
    assert_eq!(outcomes(&play(&folder, "out.nav", LIST, 0)), [(1, "arrived")]);
}

#[test]
fn a_flyer_and_a_steered_walker_play_the_same_list() {
    let folder = Folder::new();
    let flown = play(&folder, "islands.bsp --profile flyer", LIST, 0);
    assert_eq!(outcomes(&flown), [(0, "arrived"), (2, "arrived"), (3, "arrived")]);
    let steered = play(&folder, "islands.bsp --steer", LIST, 1);
    assert_eq!(outcomes(&steered), [(0, "timeout"), (2, "timeout"), (3, "arrived")]);
}

#[test]
fn lists_as_people_save_them_read_like_clean_ones() {
    let folder = Folder::new();
    let clean = play(&folder, "islands.bsp", LIST, 1);
    let each_line =
        |change: fn(&str) -> String| LIST.lines().map(|line| change(line) + "\n").collect::<String>();
    let texts = [
        format!("\u{feff}{}", LIST.replace('\n', "\r\n")),
        LIST.replace('\n', "\r"),
        LIST.to_uppercase(),
        LIST.replace('\t', " \t "),
        LIST.replace('\t', ","),
        LIST.replace('\t', ";").replace("start_", "Start "),
        LIST.replace("islands", "maps/islands.bsp"),
        LIST.replace('\n', "\n\n\t\t\n  # an\t\"odd note\n"),
        format!("My trips\n\n{LIST}"),
        each_line(|line| line.rsplit('\t').collect::<Vec<_>>().join("\t")),
        each_line(|line| format!("\"{}\"\t\"a\tnote\"", line.replace('\t', "\"\t\""))),
    ];
    for text in texts {
        assert_eq!(play(&folder, "islands.bsp", &text, 1), clean, "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{LIST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(play(&folder, "islands.bsp", utf16, 1), clean);
}

#[test]
fn a_bad_list_is_refused_with_its_line_and_column() {
    let folder = Folder::new();
    let cases = [
        (String::new(), "is empty"),
        (LIST.replace("goal_y", "y"), "no column called goal_y"),
        (LIST.replacen("goal_z", "goal_z\tMap", 1), "two columns are called map"),
        (
            format!("# note\n{}", LIST.replace("\nother", "\n\nother").replace("1100", "NaN")),
            "line 6: goal_x: \"NaN\"",
        ),
        (LIST.replace("1100", "1,100"), "no commas"),
        (LIST.replace("islands\t3", "islands\t3.5"), "line 5: trip"),
        (LIST[..LIST.len() - 4].to_owned(), "line 5: goal_z is missing"),
    ];
    for (text, cause) in cases {
        folder.write("trips.tsv", text);
        folder.refuses("run islands.bsp --trips trips.tsv", &["trips.tsv", cause]);
    }
}
