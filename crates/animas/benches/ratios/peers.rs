//! The ground/air script as users of other tools would write it.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use animas::Tick;
use bonsai_bt::{Action, BT, RUNNING, Success, UpdateArgs, WaitForever, While};
use diapause::{Coroutine, CoroutineState};

use crate::runner::{Runner, fly_step, is_down, launched, run_step};
use crate::world::*;

thread_local! {
    /// The frame's input and output, which the executor shares with whichever coroutine it polls.
    static INPUT: Cell<(Pad, f64)> = const { Cell::new((Pad { dpad: 0.0, trigger: false }, 0.0)) };
    static OUTPUT: Cell<Body> = const { Cell::new((V2 { x: 0.0, y: 0.0 }, V2 { x: 0.0, y: 0.0 })) };
}

fn next_frame(shown: Body) -> impl Future<Output = (Pad, f64)> {
    OUTPUT.set(shown);
    let mut waited = false;
    poll_fn(move |_| {
        if std::mem::replace(&mut waited, true) { Poll::Ready(INPUT.get()) } else { Poll::Pending }
    })
}

async fn coroutine() {
    let (mut at, mut before) = ((0.0, 0.0), INPUT.get().0);
    loop {
        loop {
            let (pad, dt) = next_frame(standing(at)).await;
            at = run_step(at, before.dpad, dt);
            if !std::mem::replace(&mut before, pad).trigger && pad.trigger {
                break;
            }
        }
        let mut body = launched(at);
        loop {
            let (pad, dt) = next_frame(body).await;
            let was_down = is_down(body);
            body = fly_step(body, std::mem::replace(&mut before, pad).dpad, dt);
            if is_down(body) && !was_down {
                break;
            }
        }
        at = (body.0.x, body.1.x);
    }
}

/// An `async fn`, polled once a frame.
pub struct Polled(Pin<Box<dyn Future<Output = ()>>>);

impl Polled {
    pub fn new() -> Self {
        Self(Box::pin(coroutine()))
    }
}

impl Runner for Polled {
    #[inline(always)]
    fn advance(&mut self, tick: Tick<'_>, pad: Pad) -> Body {
        INPUT.set((pad, tick.secs()));
        let _ = self.0.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        OUTPUT.get()
    }
}

#[derive(Clone)]
enum Move {
    Run,
    Fly,
}

/// A behaviour tree, with the body on its blackboard.
pub struct Tree(BT<Move, (Body, Pad)>);

impl Tree {
    pub fn new() -> Self {
        let behaviour = While(Box::new(WaitForever), vec![Action(Move::Run), Action(Move::Fly)]);
        Self(BT::new(behaviour, (Body::default(), Pad { dpad: 0.0, trigger: true })))
    }
}

impl Runner for Tree {
    #[inline(always)]
    fn advance(&mut self, tick: Tick<'_>, pad: Pad) -> Body {
        let update: bonsai_bt::Event = UpdateArgs { dt: tick.secs() as _ }.into();
        let mut moved = false;
        self.0.tick(&update, &mut |args, (body, before)| {
            if std::mem::replace(&mut moved, true) {
                return RUNNING;
            }
            let before = std::mem::replace(before, pad);
            let (next, ended) = match args.action {
                Move::Run => {
                    let (at, jumps) = (
                        run_step((body.0.x, body.1.x), before.dpad, tick.secs()),
                        pad.trigger && !before.trigger,
                    );
                    (if jumps { launched(at) } else { standing(at) }, jumps)
                }
                Move::Fly => {
                    let next = fly_step(*body, before.dpad, tick.secs());
                    let lands = is_down(next) && !is_down(*body);
                    (if lands { standing((next.0.x, next.1.x)) } else { next }, lands)
                }
            };
            *body = next;
            if ended { (Success, 0.0) } else { RUNNING }
        });
        self.0.blackboard().0
    }
}

#[diapause::coroutine(yield = Body, resume = (Pad, f64))]
fn generator() {
    let mut at: (f64, f64) = (0.0, 0.0);
    let mut before: Pad = Pad { dpad: 0.0, trigger: true };
    loop {
        loop {
            let frame = yield_!(standing(at));
            at = run_step(at, before.dpad, frame.1);
            let jumps: bool = frame.0.trigger && !before.trigger;
            before = frame.0;
            if jumps {
                break;
            }
        }
        let mut body: Body = launched(at);
        loop {
            let frame = yield_!(body);
            let was_down: bool = is_down(body);
            body = fly_step(body, before.dpad, frame.1);
            before = frame.0;
            if is_down(body) && !was_down {
                break;
            }
        }
        at = (body.0.x, body.1.x);
    }
}

/// A `diapause` coroutine.
pub struct Resumable(generator::State);

pub fn resumable() -> Resumable {
    let mut state = generator();
    let _ = state.start();
    Resumable(state)
}

impl Runner for Resumable {
    #[inline(always)]
    fn advance(&mut self, tick: Tick<'_>, pad: Pad) -> Body {
        match self.0.resume((pad, tick.secs())) {
            CoroutineState::Yielded(body) => body,
            CoroutineState::Complete(()) => unreachable!("the loop never ends"),
        }
    }
}
