//! The shepherd's quest: dialogue, a purchase that the world answers, and a scene that can be skipped.

use animas::prelude::*;
use animas::{join_all, request, skippable};
use glam::{Vec2, vec2};

use crate::dialogue::{Screen, choose, play_until, say};
use crate::world::{Buy, Command, Item, Refusal, World};

#[script]
pub fn quest() -> impl Task<In = Ref<World>, Yield = Screen, Result = ()> + Save {
    say("Wolves took my sheep.").await;
    loop {
        match choose(&["I'll help", "Buy the key (10 gold)", "Bye"]).await {
            0 => break,
            1 => buy_key().await,
            _ => return,
        }
    }
    let goal = input!().wolves_killed + 3;
    play_until(move |world| world.wolves_killed >= goal).await;
    say("Take this.").await;
    emit(Command::Give(Item::Sword)).await;
    skippable(when(|world: &World, _| world.pad.skip), open_the_gate()).await;
    say("Farewell.").await;
}

#[script]
pub fn buy_key() -> impl Task<In = Ref<World>, Yield = Screen, Result = ()> + Save {
    match request(Buy(Item::Key, 10)).showing(Screen::Play).await {
        Ok(gold) => say(&format!("You have {gold} gold left.")).await,
        Err(Refusal::TooPoor) => say("Too poor.").await,
        Err(Refusal::AlreadyOwned) => say("You have it already.").await,
    }
}

#[script]
pub fn open_the_gate() -> impl Task<In = Ref<World>, Yield = Screen, Result = ()> + Save {
    emit(Command::FreezeHero).await;
    #[defer]
    emit(Command::FreeHero);
    let from = input!().villagers;
    let places = walk_to_the_gate(from).await;
    emit(Command::PlaceVillagers(places)).await;
    emit(Command::OpenGate).await;
    wait(secs(1.0)).showing(Screen::Scene(places)).await;
}

fn walk_to_the_gate(
    from: [Vec2; 3],
) -> impl Task<In = Ref<World>, Yield = Screen, Result = [Vec2; 3]> + Save {
    let walks = [
        walk(from[0], vec2(10.0, 10.0), secs(1.0)),
        walk(from[1], vec2(20.0, 20.0), secs(1.5)),
        walk(from[2], vec2(30.0, 30.0), secs(0.5)),
    ];
    join_all(walks).map_output(|all| Screen::Scene(all.map(|(Running(place) | Done(place))| place)))
}

/// Walks along the road and then up it, taking `leg` for each.
#[script]
fn walk(
    from: Vec2,
    to: Vec2,
    leg: Time,
) -> impl Task<In = Ref<World>, Yield = Vec2, Result = Vec2> + Save {
    let corner = vec2(to.x, from.y);
    tween(from, corner, leg, Ease::QuadInOut).await;
    tween(corner, to, leg, Ease::QuadInOut).await
}
