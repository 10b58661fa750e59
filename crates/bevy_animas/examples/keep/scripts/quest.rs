//! The dialogue, and the cutscene that starts the siege.

use animas::prelude::*;
use animas::{request, skippable};
use bevy_animas::{receive, received};
use bevy_math::{Vec2, vec2};

use crate::model::*;
use crate::senses::{Senses, View};

fn say(text: &str) -> impl Task<In = Senses, Yield = Screen, Result = ()> + Save + use<> {
    receive::<_, Confirm>().showing(Screen::Line(text.into())).map_result(|_| ())
}

fn choose(
    options: &[&str],
) -> impl Task<In = Senses, Yield = Screen, Result = usize> + Save + use<> {
    request(Choose(options.iter().map(|&text| text.into()).collect())).showing(Screen::Menu)
}

fn play_until(
    done: impl Data + Fn(View) -> bool,
) -> impl Task<In = Senses, Yield = Screen, Result = ()> + Save {
    until(when(move |view: View, _| done(view)), constant(Screen::Play)).map_result(|_| ())
}

#[script]
pub fn quest() -> impl Task<In = Senses, Yield = Screen, Result = ()> + Save {
    say("Raiders are coming.").await;
    say("The gate must hold.").await;
    let mut fee: u32 = 20;
    loop {
        match choose(&["I'll help", "Pay me more", "Not my war"]).await {
            0 => break,
            1 => {
                fee += 10;
                say("Fine. Ten more.").await;
            }
            _ => {
                say("Then go.").await;
                return;
            }
        }
    }
    say("Light the beacon.").await;
    skippable(received::<_, Skip>(), beacon()).await;
    let goal = input!().progress().kills + 5;
    play_until(move |view| view.progress().kills >= goal).await;
    say("Five down. Here is your pay.").await;
    emit(Cmd::Gold(fee)).await;
    say("Now hold on.").await;
    play_until(|view| view.progress().won).await;
    say("We live.").await;
}

#[script]
fn beacon() -> impl Task<In = Senses, Yield = Screen, Result = ()> + Save {
    emit(Cmd::Letterbox(true)).await;
    #[defer]
    emit(Cmd::Letterbox(false));
    pan(Vec2::ZERO, vec2(10.0, 10.0), 2.0).await;
    emit(Cmd::Banner("The beacon burns".into())).await;
    wait(secs(1.0)).showing(Screen::Camera(vec2(10.0, 10.0))).await;
    emit(Cmd::StartSiege).await;
    pan(vec2(10.0, 10.0), Vec2::ZERO, 1.0).await;
}

fn pan(
    from: Vec2,
    to: Vec2,
    seconds: f64,
) -> impl Task<In = Senses, Yield = Screen, Result = Vec2> + Save {
    tween(from, to, secs(seconds), Ease::QuadInOut).map_output(Screen::Camera)
}
