//! Aim, against values from geometry and physics.

mod aim_cases;
