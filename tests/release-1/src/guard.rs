use crate::world::*;
use animas::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Anim {
    #[default]
    Idle,
    Walk,
    Notice,
    Chase,
    Queue,
    Windup,
    Recover,
    Search,
    Return,
    Flee,
    Stunned,
}
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub vel: Vec2,
    pub anim: Anim,
    pub wants_token: bool,
}
fn want(anim: Anim) -> Intent {
    Intent { wants_token: true, ..still(anim) }
}
fn still(anim: Anim) -> Intent {
    Intent { anim, ..Default::default() }
}

#[script]
fn walk_to(to: Vec2, anim: Anim) -> impl Task<In = Sight, Yield = Intent, Result = ()> + Save {
    until(
        when(move |v: View, _| v.body().pos.distance(to) < 2.0),
        input::<Sight>().map(move |v| Intent { vel: v.toward(to), anim, wants_token: false }),
    )
    .await;
}

#[script]
fn patrol(route: Vec<Vec2>) -> impl Task<In = Sight, Yield = Intent, Result = Never> + Save {
    loop {
        for p in route.clone() {
            walk_to(p, Anim::Walk).await;
            wait(secs(0.5)).showing(still(Anim::Idle)).await;
        }
    }
}

#[script]
fn attack() -> impl Task<In = Sight, Yield = Intent, Result = ()> + Save {
    until(when(|v: View, _| v.world.token == Some(v.me)), constant(want(Anim::Queue))).await;
    let windup = input!().world.tuning.windup;
    wait(secs(windup)).showing(want(Anim::Windup)).await;
    emit(Cmd::Strike).await;
    wait(secs(0.3)).showing(want(Anim::Recover)).await;
    one_step(still(Anim::Recover)).await;
}

#[script]
fn fight(home: Vec2) -> impl Task<In = Sight, Yield = Intent, Result = ()> + Save {
    wait(secs(0.3)).showing(still(Anim::Notice)).await;
    loop {
        until(
            when(|v: View, _| v.range() < 20.0 || !v.sees()),
            input::<Sight>().map(|v| Intent {
                vel: v.toward(v.world.player),
                anim: Anim::Chase,
                wants_token: false,
            }),
        )
        .await;
        if input!().sees() {
            abort_when(when(|v: View, _| v.range() > 30.0), attack()).await;
            continue;
        }
        let last_seen = input!().world.player;
        if abort_when(when(|v: View, _| v.sees()), search(last_seen, home)).await.is_ok() {
            return;
        }
    }
}

#[script]
fn search(at: Vec2, home: Vec2) -> impl Task<In = Sight, Yield = Intent, Result = ()> + Save {
    timeout(secs(3.0), walk_to(at, Anim::Search)).await;
    wait(secs(1.0)).showing(still(Anim::Search)).await;
    walk_to(home, Anim::Return).await;
}

#[signal]
fn flee() -> impl SignalFn<In = Sight, Out = Intent> + Save {
    |v| Intent { vel: -v.toward(v.world.player), anim: Anim::Flee, wants_token: false }
}

fn hit() -> impl SignalFn<In = Pair<Sight, Intent>, Out = Event<Intent>> + Save {
    when(|v: View, _| v.body().hit)
}
fn scared(v: View) -> bool {
    v.body().hp < 3.0 && v.sees()
}

/// stun > flee > fight > patrol
#[script]
pub fn guard(route: Vec<Vec2>) -> impl Task<In = Sight, Yield = Intent, Result = Never> + Save {
    loop {
        let stunned = if scared(input!()) {
            abort_when(hit(), until(when(|v, _| !scared(v)), flee())).await.is_err()
        } else if input!().sees() {
            abort_when(hit(), abort_when(when(|v, _| scared(v)), fight(route[0]))).await.is_err()
        } else {
            abort_when(hit(), abort_when(when(|v: View, _| v.sees()), patrol(route))).await.is_err()
        };
        if stunned {
            // A new hit restarts the stun. `one_step` keeps the same hit from restarting it for ever.
            loop {
                let stun = input!().world.tuning.stun;
                one_step(still(Anim::Stunned)).await;
                if abort_when(hit(), wait(secs(stun)).showing(still(Anim::Stunned))).await.is_ok()
                    && !input!().body().hit
                {
                    break;
                }
            }
        }
    }
}
