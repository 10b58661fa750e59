//! Burr's tests, for all of its packages. They are one program, so that the game is linked once.

mod campaign;
mod commands;
mod common;
mod continuing;
mod fairness;
mod frozen;
mod levels;
mod levels_v2;
mod looks;
mod maps;
mod marshal;
mod menus;
mod motion;
mod music;
mod options;
mod overlay;
mod packages;
mod person;
mod player;
mod progress;
mod recorded;
mod recordings;
mod rollback;
mod rules;
mod saving;
mod shell;
