//! What the quest shows, and the lines that it is made of.

use animas::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::world::World;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Play,
    Line(String),
    Choice(Vec<String>),
    /// Where the villagers stand.
    Scene([Vec2; 3]),
}

pub fn say(text: &str) -> impl Task<In = Ref<World>, Yield = Screen, Result = ()> + Save + use<> {
    let confirms = input::<Ref<World>>().map(|world| world.pad.confirm).then(edge());
    until(on_input(confirms), constant(Screen::Line(text.into())))
}

pub fn choose(
    options: &[&str],
) -> impl Task<In = Ref<World>, Yield = Screen, Result = usize> + Save + use<> {
    let picks = input::<Ref<World>>().map(|world| world.pad.choice).then(edge_some());
    until(
        on_input(picks),
        constant(Screen::Choice(options.iter().map(|&text| text.into()).collect())),
    )
}

pub fn play_until(
    is_done: impl Data + Fn(&World) -> bool,
) -> impl Task<In = Ref<World>, Yield = Screen, Result = ()> + Save {
    until(when(move |world: &World, _| is_done(world)), constant(Screen::Play)).map_result(|_| ())
}
