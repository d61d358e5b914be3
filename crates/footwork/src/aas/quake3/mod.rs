//! Quake III's `.aas`, as its bots use it when they have no weapons and no team.

#[cfg_attr(not(feature = "quake3"), allow(dead_code))]
pub(crate) mod layout;

use layout::{AreaSettings, File, area_flags, contents, presence, travel};

use super::survey::{self, Entry, MAX_AREAS, MAX_LINKS, Reach, Region, Survey};
use crate::body::Profile;
use crate::error::{Result, ensure};
use crate::geometry::Plane;
use crate::travel::LinkKind;

/// The hundredths of a second that the format counts for a unit of distance. Its links' times go with these.
const WALKING_COST: f32 = 0.33;
const SWIMMING_COST: f32 = 1.0;
const CROUCHING_COST: f32 = 1.3;

pub(super) fn recognises(first_bytes: &[u8]) -> bool {
    first_bytes.starts_with(layout::MAGIC)
}

pub(super) fn read(bytes: &[u8]) -> Result<Survey> {
    let file = File::read(bytes)?;
    let areas = file.settings.len();
    ensure!(
        areas == file.areas.len(),
        "is corrupt: it has {} areas, and settings for {areas}",
        file.areas.len()
    );
    ensure!(areas <= MAX_AREAS, "has more than the limit of {MAX_AREAS} areas");
    // Areas that shared their links could make many of few.
    let links: i64 = file.settings.iter().skip(1).map(|area| i64::from(area.link_count.max(0))).sum();
    ensure!(
        file.links.is_empty() || links <= file.links.len() as i64,
        "is corrupt: its areas list {links} links, and there are {}",
        file.links.len()
    );
    ensure!(file.links.len() <= MAX_LINKS, "has more than the limit of {MAX_LINKS} links");

    let planes: Vec<Plane> =
        file.planes.iter().map(|plane| Plane { normal: plane.normal, distance: plane.distance }).collect();
    let nodes: Vec<[i32; 3]> =
        file.nodes.iter().map(|node| [node.plane, node.children[0], node.children[1]]).collect();
    let regions = file.settings.iter().enumerate().map(|(index, settings)| match index {
        0 => Ok(Region::default()),
        _ => region(&file, settings).map_err(|error| error.at(format_args!("area {index}"))),
    });
    Ok(Survey {
        profile: profile(&file),
        regions: regions.collect::<Result<_>>()?,
        partition: survey::partition(&nodes, &planes, areas)?,
    })
}

fn profile(file: &File) -> Profile {
    let mut profile = Profile {
        run_speed: 100.0 / WALKING_COST,
        swim_speed: 100.0 / SWIMMING_COST,
        crouch_speed: 100.0 / CROUCHING_COST,
        ..Profile::quake3()
    };
    let box_for = |posture: u32| file.boxes.iter().find(|body| body.presence & posture != 0);
    if let Some(standing) = box_for(presence::STANDING).or(file.boxes.first()) {
        let crouching = box_for(presence::CROUCHING).unwrap_or(standing);
        survey::resize(&mut profile, standing.min, standing.max, crouching.max.z);
    }
    profile
}

fn region(file: &File, settings: &AreaSettings) -> Result<Region> {
    let has = |bits: u32| settings.contents & bits != 0;
    // Where water and lava overlap, the bots take it for water.
    let is_harmful = has(contents::LAVA | contents::SLIME) && !has(contents::WATER);
    let entry = if is_harmful || has(contents::ONE_TEAM_ONLY) || settings.flags & area_flags::DISABLED != 0 {
        Entry::Never
    } else if has(contents::DO_NOT_ENTER) {
        Entry::Shunned
    } else {
        Entry::Free
    };
    // A file may leave its links for the game to work out.
    let count = if file.links.is_empty() { 0 } else { settings.link_count };
    let reaches = survey::run(&file.links, settings.first_link, count, "links")?.iter().filter_map(|link| {
        Some(Reach {
            to: link.area as usize,
            kind: kind_of(link.travel)?,
            start: link.start,
            end: link.end,
            seconds: f32::from(link.centiseconds) / 100.0,
        })
    });
    Ok(Region {
        grounded: settings.flags & area_flags::GROUNDED != 0,
        liquid: settings.flags & area_flags::LIQUID != 0,
        crouch: settings.presence & (presence::STANDING | presence::CROUCHING) == presence::CROUCHING,
        entry,
        floors: Vec::new(),
        reaches: reaches.collect(),
    })
}

/// `None` for what takes a weapon, a trick of the physics, or a team.
fn kind_of(travel: u32) -> Option<LinkKind> {
    Some(match travel {
        travel::WALK => LinkKind::Walk,
        travel::CROUCH => LinkKind::Crouch,
        travel::BARRIER_JUMP => LinkKind::Barrier,
        travel::JUMP => LinkKind::Jump,
        travel::LADDER => LinkKind::Ladder,
        travel::WALK_OFF_LEDGE => LinkKind::Drop,
        travel::SWIM => LinkKind::Swim,
        travel::WATER_JUMP => LinkKind::WaterJump,
        travel::TELEPORT => LinkKind::Teleport,
        travel::ELEVATOR => LinkKind::Lift,
        travel::JUMP_PAD => LinkKind::JumpPad,
        travel::BOBBING_PLATFORM => LinkKind::Platform,
        _ => return None,
    })
}
