pub mod boss;
pub mod game;
pub mod guard;
pub mod hero;
pub mod persist;
pub mod quest;
pub mod world;
