//! All that joins footwork to the game: a profile, and a loop from body to intent to controller.

use std::sync::Arc;

use footwork::{
    Agent, Body, CompileOptions, Contents, Error, Intent, Level, MoveStatus, Movement, Nav, Profile, Router,
    Shape, UpAxis, Vec3, World,
};

use crate::controller::{self, Character, Controller};
use crate::mesh::Mesh;

/// The controller's own numbers.
fn profile() -> Profile {
    let mut profile = Profile::capsule(controller::RADIUS, controller::HEIGHT);
    profile.step_height = controller::STEP_HEIGHT;
    profile.run_speed = controller::RUN_SPEED;
    profile.jump_speed = controller::JUMP_SPEED;
    profile.gravity = controller::GRAVITY;
    profile.ground_acceleration = controller::GROUND_ACCELERATION / controller::RUN_SPEED;
    profile.air_acceleration = controller::AIR_ACCELERATION / controller::RUN_SPEED;
    profile
}

/// With a controller, links are proven with that. Otherwise they are proven with the profile's numbers.
pub fn compile(mesh: &Mesh, prover: Option<Arc<Controller>>, threads: usize) -> Result<Nav, Error> {
    let shape = Shape::mesh(mesh.vertices.clone(), mesh.triangles.clone());
    let level = Level::builder_with_up(UpAxis::Y).add(shape, Contents::Solid).build()?;
    let movement = prover.map(|controller| {
        Movement::new("rapier capsule 1", move |body, intent, seconds| {
            let mut character =
                Character { feet: body.position, velocity: body.velocity, grounded: body.on_ground };
            controller.step(&mut character, intent.wish, intent.jump, seconds);
            *body = body_of(&character);
        })
    });
    let options = CompileOptions::default().threads(threads);
    Nav::compile_with(
        &level,
        &profile(),
        movement.as_ref().map_or(options, |movement| options.movement(movement)),
    )
}

fn body_of(character: &Character) -> Body {
    let mut body = Body::at(character.feet);
    (body.velocity, body.on_ground) = (character.velocity, character.grounded);
    body
}

pub struct Enemy {
    pub character: Character,
    agent: Agent,
}

impl Enemy {
    pub fn new(router: &mut Router, world: &World, character: Character, goal: Vec3) -> Self {
        let mut agent = Agent::new(router.nav());
        agent.move_to(router, world, &body_of(&character), goal);
        Self { character, agent }
    }

    pub fn update(
        &mut self,
        router: &mut Router,
        world: &World,
        controller: &Controller,
        seconds: f32,
    ) -> Intent {
        let intent = self.agent.update(router, world, &body_of(&self.character), seconds);
        controller.step(&mut self.character, intent.wish, intent.jump, seconds);
        intent
    }

    pub fn status(&self) -> MoveStatus {
        self.agent.status()
    }
}
