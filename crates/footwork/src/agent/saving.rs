//! An agent as bytes. What the game told it is kept in a form that every later release reads. Its plans are kept
//! too, and are used only with the very same map and controllers.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::enemy::Enemy;
use super::mind::Mind;
use super::style::Gaze;
use super::{Agent, MoveCommand, MoveStatus, Style};
use crate::error::{Result, ensure};
use crate::nav::Nav;
use crate::random::Random;
use crate::route::{Goal, Target};
use crate::saved::{Format, decoded, encoded, stamp};
use crate::world::{ThingId, is_somewhere};

const FORMAT: Format = Format { magic: b"FW-AGENT", version: 1, name: "saved agent" };

/// Its layout is part of the format.
#[derive(Serialize, Deserialize)]
struct Orders {
    level: u32,
    /// The body's half-width, bottom and top.
    size: [f32; 3],
    id: Option<ThingId>,
    style: Style,
    random: Random,
    /// A goal area is given by its centre.
    command: MoveCommand,
    status: MoveStatus,
    slid_for: f32,
    facing: Vec3,
    /// Who it is, where it was last seen, and how long ago.
    enemy: Option<(ThingId, Option<Vec3>, f32)>,
}

fn size_of_body(nav: &Nav) -> [f32; 3] {
    [nav.profile().half_width, nav.profile().bottom, nav.profile().top]
}

impl Agent {
    /// All that it remembers, for a saved game or a rollback. Restored, it goes on exactly as it would have.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mind, frame) = (&self.mind, self.nav.frame());
        let orders = Orders {
            level: self.nav.level().fingerprint(),
            size: size_of_body(&self.nav),
            id: mind.id,
            style: mind.style,
            random: mind.random.clone(),
            command: match mind.command {
                MoveCommand::To(Goal::Area(_)) => {
                    self.destination().map_or(MoveCommand::None, |centre| MoveCommand::To(centre.into()))
                }
                command => command,
            },
            status: mind.status,
            slid_for: mind.slid_for,
            facing: self.facing(),
            enemy: mind.enemy.map(|enemy| {
                (enemy.id, enemy.last_seen.map(|point| frame.outward(point)), enemy.seconds_unseen)
            }),
        };
        FORMAT.write(&[encoded(&orders), stamp(self.nav.0.fingerprint()), encoded(mind)])
    }

    /// Restores an agent. If another version of footwork saved it, it keeps its command and plans afresh.
    ///
    /// # Errors
    /// Says whether the bytes are truncated, corrupt, of a later version, or for another level or body.
    pub fn from_bytes(nav: &Nav, bytes: &[u8]) -> Result<Self> {
        let [orders, fingerprint, mind] = FORMAT.read(bytes)?;
        let orders: Orders = decoded(orders, "orders")?;
        ensure!(orders.level == nav.level().fingerprint(), "was saved for another level");
        ensure!(orders.size == size_of_body(nav), "was saved for a body of another size");
        let (mut agent, map) = (Self::new(nav), &*nav.0);
        if fingerprint == stamp(map.fingerprint()) {
            agent.mind = decoded(mind, "plans")?;
            let mind = &mut agent.mind;
            let last_reachable = mind.enemy.and_then(|enemy| enemy.last_reachable).map(Target::Place);
            let fits = mind.journey.fits(map)
                && mind.carriage.area.is_none_or(|area| {
                    map.graph.areas.get(area as usize).is_some_and(|area| !area.class.open)
                })
                && mind.target.into_iter().chain(last_reachable).all(|target| target.fits(map));
            ensure!(fits, "is corrupt: its plans are not for this map");
            mind.style = mind.style.sane();
            return Ok(agent);
        }
        let frame = nav.frame();
        let enemy = orders.enemy.map(|(id, last_seen, seconds_unseen)| {
            let last_seen = last_seen.filter(|&point| is_somewhere(point)).map(|point| frame.inward(point));
            // Until it sees the enemy again, it goes by where that was.
            let last_reachable =
                last_seen.and_then(|point| map.locate(point, |area| area.class.deck.is_none()));
            let eye_height = last_seen.map_or(0.0, |point| point.z);
            Enemy { last_seen, last_reachable, eye_height, seconds_unseen, ..Enemy::new(id) }
        });
        let mut mind = Mind::new(orders.style.sane());
        mind.end(orders.status);
        (mind.id, mind.random, mind.enemy, mind.slid_for) =
            (orders.id, orders.random, enemy, orders.slid_for);
        (mind.command, mind.must_restart) = (orders.command, orders.command != MoveCommand::None);
        mind.flags.done =
            matches!(orders.command, MoveCommand::None | MoveCommand::FaceEnemy | MoveCommand::Face(_));
        mind.gaze = Gaze::along(frame.axes().inward(orders.facing).normalize_or(Vec3::X));
        agent.mind = mind;
        Ok(agent)
    }
}
