//! The game and the race, each as one signal function from pads to frames.
//!
//! Both are boxed here, so that their code is compiled in this package and in no other.

use animas::prelude::*;
use burr_data::campaign::Campaign;
use burr_data::frame::{Frame, Request, Sound};
use burr_data::level::Levels;
use burr_data::pad::Pad;
use burr_data::progress::{ALL_GEMS, Progress};
use burr_data::setup::Setup;

use crate::console::{Award, Console};
use crate::story;

/// The game, from the title to the ending.
pub fn game(levels: Levels, setup: Setup) -> SaveBoxed<Pad, Frame> {
    solo(levels, setup).boxed_saveable("game")
}

/// A race between two players through the first of `levels`.
pub fn race(levels: Levels) -> SaveBoxed<[Pad; 2], Frame> {
    versus(levels).boxed_saveable("race")
}

#[signal]
fn solo(levels: Levels, setup: Setup) -> impl SignalFn<In = Pad, Out = Frame> + Save {
    let story = story::story(levels, setup.start);
    let story = story.collecting::<Sound>().collecting::<Award>().collecting::<Request>();
    let campaign = setup.campaign;
    |pad| {
        #[rec]
        let before = previous(setup.progress).on(progress);
        let gems = if setup.all_gems { ALL_GEMS } else { before.gems };
        let console = Console { campaign, pad, progress: Progress { gems, ..before } };
        let (((view, sounds), awards), requests) = story.on(console);
        let progress = awards.into_iter().fold(before, |so_far, Award(award)| so_far.merged(award));
        Frame { view: view.output(), sounds, requests, campaign, progress, clock: time().on() }
    }
}

#[signal]
fn versus(levels: Levels) -> impl SignalFn<In = [Pad; 2], Out = Frame> + Save {
    |pads| {
        let (view, sounds) = story::race(levels).collecting::<Sound>().on(pads);
        Frame {
            view: view.output(),
            sounds,
            requests: Batch::default(),
            campaign: Campaign::default(),
            progress: Progress::default(),
            clock: time().on(),
        }
    }
}
