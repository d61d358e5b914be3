//! Finding routes, and switching parts of a nav off.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use footwork::Router;

use crate::basics::{fwAreaId, fwBytes, fwKeys, fwLinkId, fwTravelFlags, fwVec3};
use crate::boundary::{Out, create, destroy, flag, give, need, recast, slice};
use crate::nav::fwNav;
use crate::result::{Outcome, fwResult, guard, no, require};
use crate::route::{fwGoal, fwNoRoute, fwRoute};
use crate::world::fwWorld;

/// Finds routes in one nav, and remembers recent goals. Keep one for each thread, and share it between agents.
/// Its own answers are for the level as it starts, with every door shut.
pub struct fwRouter(pub(crate) Router);

const STALE_AREA: &str = "the area is not of the router's nav";

fn change(router: Option<&mut fwRouter>, apply: impl FnOnce(&mut Router)) -> fwResult {
    guard(|| {
        apply(&mut need!(router).0);
        Ok(())
    })
}

fn cost(factor: f32) -> Outcome<f32> {
    require((1.0..=1000.0).contains(&factor), "factor must be from 1 to 1,000").map(|()| factor)
}

/// Makes a router that may remember 32 MiB.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_Create(
    nav: Option<&fwNav>,
    out: Option<&mut MaybeUninit<*mut fwRouter>>,
) -> fwResult {
    create(out, || Ok(fwRouter(Router::new(&need!(nav).0))))
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_Destroy(router: Option<Box<fwRouter>>) {
    destroy(router);
}

/// Moves it to a recompiled nav. It keeps its changes, and agents that are updated with it carry on.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_SetNav(router: Option<&mut fwRouter>, nav: Option<&fwNav>) -> fwResult {
    guard(|| {
        need!(router).0.set_nav(&need!(nav).0);
        Ok(())
    })
}

/// Limits what it remembers. That never changes an answer.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_SetCacheBudget(router: Option<&mut fwRouter>, bytes: usize) -> fwResult {
    change(router, |router| router.set_cache_budget(bytes))
}

/// Says which keys the body holds, for its own answers. An agent goes by its fwBody's.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_SetKeys(router: Option<&mut fwRouter>, keys: fwKeys) -> fwResult {
    change(router, |router| router.set_keys(recast(keys)))
}

/// Finds the whole way from a body's origin to a goal. If there is none it gives FW_NO, fills in `why` unless that
/// is NULL, and leaves a sentence for fwGetMessage. A partial way is never given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwRouter_FindRoute(
    router: Option<&mut fwRouter>,
    from: fwVec3,
    goal: *const fwGoal,
    travel: fwTravelFlags,
    out: Option<&mut MaybeUninit<*mut fwRoute>>,
    why: *mut fwNoRoute,
) -> fwResult {
    create(out, || {
        let why = if why.is_null() { None } else { Some(Out::new(why)?) };
        let found = need!(router).0.route(from.get("from")?, fwGoal::get(goal)?, recast(travel));
        found.map(fwRoute).or_else(|reason| fwNoRoute::report(&reason, why))
    })
}

/// Gives the seconds to a goal, with what the profile charges for falls and slime, or FW_NO. It is the quick way to
/// ask whether there is a route. `seconds` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwRouter_GetTravelTime(
    router: Option<&mut fwRouter>,
    from: fwVec3,
    goal: *const fwGoal,
    travel: fwTravelFlags,
    seconds: Option<&mut MaybeUninit<f32>>,
) -> fwResult {
    guard(|| {
        let time = need!(router).0.travel_time(from.get("from")?, fwGoal::get(goal)?, recast(travel));
        time.map(|time| give(seconds, time)).ok_or(no("there is no route"))
    })
}

/// Picks a point that a body can get to. The same seed picks the same one. FW_NO if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_FindRandomPoint(
    router: Option<&mut fwRouter>,
    from: fwVec3,
    travel: fwTravelFlags,
    seed: u64,
    out: Option<&mut MaybeUninit<fwVec3>>,
) -> fwResult {
    guard(|| {
        let out = need!(out);
        let spot = need!(router).0.random_reachable_point(from.get("from")?, recast(travel), seed);
        out.write(spot.ok_or(no("no point can be reached from there"))?.point.into());
        Ok(())
    })
}

/// Lets routes enter an area, or not. A body that is in it can still leave.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_SetAreaEnabled(
    router: Option<&mut fwRouter>,
    area: fwAreaId,
    enabled: MaybeUninit<bool>,
) -> fwResult {
    guard(|| require(need!(router).0.set_area_enabled(area.get()?, flag(enabled, "enabled")?), STALE_AREA))
}

/// Switches the doorways that a body touching a box would be in, as for a locked door; or, if there are none, all
/// the areas that the box touches. FW_NO if it touches no area.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_SetAreasEnabled(
    router: Option<&mut fwRouter>,
    corner: fwVec3,
    opposite: fwVec3,
    enabled: MaybeUninit<bool>,
) -> fwResult {
    guard(|| {
        let (corner, opposite) = (corner.get("corner")?, opposite.get("opposite")?);
        let count = need!(router).0.set_areas_enabled(corner, opposite, flag(enabled, "enabled")?);
        if count > 0 { Ok(()) } else { Err(no("the box touches no area")) }
    })
}

/// Lets routes take a link, or not. A fwLeg names its link.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_SetLinkEnabled(
    router: Option<&mut fwRouter>,
    link: fwLinkId,
    enabled: MaybeUninit<bool>,
) -> fwResult {
    guard(|| {
        let is_known = need!(router).0.set_link_enabled(link.get()?, flag(enabled, "enabled")?);
        require(is_known, "the link is not of the router's nav")
    })
}

/// Counts each second in an area as `factor` seconds, from 1 to 1,000.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_SetAreaCost(
    router: Option<&mut fwRouter>,
    area: fwAreaId,
    factor: f32,
) -> fwResult {
    guard(|| require(need!(router).0.set_area_cost(area.get()?, cost(factor)?), STALE_AREA))
}

/// The same for all floor of one material. To favour a road, make the rest dearer.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_SetMaterialCost(
    router: Option<&mut fwRouter>,
    material: u32,
    factor: f32,
) -> fwResult {
    guard(|| {
        need!(router).0.set_material_cost(material, cost(factor)?);
        Ok(())
    })
}

/// Makes its own answers keep out of the world's obstacles, as they are now. Agents see those by themselves.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_Observe(router: Option<&mut fwRouter>, world: Option<&fwWorld>) -> fwResult {
    guard(|| {
        need!(router).0.observe(&need!(world).0);
        Ok(())
    })
}

/// Saves what has been switched off or made dearer.
#[unsafe(no_mangle)]
pub extern "C" fn fwRouter_ChangesToBytes(
    router: Option<&fwRouter>,
    out: Option<&mut MaybeUninit<fwBytes>>,
) -> fwResult {
    guard(|| fwBytes::give(out, || Ok(need!(router).0.changes_to_bytes())))
}

/// Replaces its changes with saved ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwRouter_RestoreChanges(
    router: Option<&mut fwRouter>,
    data: *const c_void,
    count: usize,
) -> fwResult {
    guard(|| Ok(need!(router).0.restore_changes(slice(data.cast(), count, "data")?)?))
}
