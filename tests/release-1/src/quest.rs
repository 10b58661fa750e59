use crate::world::*;
use animas::prelude::*;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Ui {
    #[default]
    None,
    Line(String),
    Choice(Vec<String>),
    Scene([Vec2; 3]),
}

#[script]
fn say(
    text: impl Data + Into<String>,
) -> impl Task<In = Ref<World>, Yield = Ui, Result = ()> + Save {
    until(
        on_input(input::<Ref<World>>().map(|w| w.pad.confirm).then(edge())),
        constant(Ui::Line(text.into())),
    )
    .await;
}

#[script]
fn choose(
    options: &'static [&'static str],
) -> impl Task<In = Ref<World>, Yield = Ui, Result = usize> + Save {
    until(
        on_input(input::<Ref<World>>().map(|w| w.pad.choice).then(edge_some())),
        constant(Ui::Choice(options.iter().map(|s| s.to_string()).collect())),
    )
    .await
}

fn wait_for(
    test: impl Data + Fn(&World) -> bool,
) -> impl Task<In = Ref<World>, Yield = Ui, Result = ()> + Save {
    until(when(move |w: &World, _| test(w)), constant(Ui::None)).map_result(|_| ())
}

#[script]
pub fn quest() -> impl Task<In = Ref<World>, Yield = Ui, Result = ()> + Save {
    say("Wolves took my sheep.").await;
    loop {
        match choose(&["I'll help", "Buy the key (10g)", "Bye"]).await {
            0 => break,
            1 if input!().gold >= 10 => {
                emit(Cmd::Pay(10)).await;
                emit(Cmd::Give(Item::Key)).await;
                let gold = input!().gold;
                say(format!("You have {gold} gold left.")).await;
            }
            1 => say("Too poor.").await,
            _ => return,
        }
    }
    let start = input!().wolves_killed;
    wait_for(move |w| w.wolves_killed >= start + 3).await;
    say("Take this.").await;
    emit(Cmd::Give(Item::Sword)).await;
    let from = input!().actors;
    if abort_when(when(|w: &World, _| w.pad.skip), cutscene(from)).await.is_err() {
        // The scene's end state, written a second time by hand.
        emit(Cmd::OpenGate).await;
        one_step(Ui::Scene([vec2(10., 10.), vec2(20., 20.), vec2(30., 30.)])).await;
    }
    say("Farewell.").await;
}

#[script]
fn path(
    from: Vec2,
    via: Vec2,
    to: Vec2,
    t: f64,
) -> impl Task<In = Ref<World>, Yield = Vec2, Result = Vec2> + Save {
    tween(from, via, secs(t), Ease::QuadInOut).await;
    tween(via, to, secs(t), Ease::QuadInOut).await
}

fn at<T>((Running(x) | Done(x)): Status<T, T>) -> T {
    x
}

#[script]
pub fn cutscene(from: [Vec2; 3]) -> impl Task<In = Ref<World>, Yield = Ui, Result = ()> + Save {
    let ((a, b), c) = join_with(
        join_with(
            path(from[0], vec2(10., 0.), vec2(10., 10.), 1.0),
            path(from[1], vec2(20., 0.), vec2(20., 20.), 1.5),
            |a, b| (at(a), at(b)),
        ),
        path(from[2], vec2(30., 0.), vec2(30., 30.), 0.5),
        |ab, c| {
            let (a, b) = at(ab);
            Ui::Scene([a, b, at(c)])
        },
    )
    .await;
    emit(Cmd::OpenGate).await;
    wait(secs(1.0)).showing(Ui::Scene([a, b, c])).await;
}
