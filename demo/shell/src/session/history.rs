//! The moments that rewinding goes back to.
//!
//! A moment is a plain clone of the game, which in the fullest level is several megabytes. So only one
//! in two seconds is kept, and those between are played again from the recording when they are needed.

use std::collections::VecDeque;
use std::sync::Arc;

use animas::prelude::*;
use animas::{Active, Report};
use burr_data::frame::{FRAME, Frame, Screen};
use burr_data::pad::Pad;

/// One in so many moments is kept.
const SPACING: usize = 120;
/// The end of each pause is kept too, so there could be no end of them. Past this [`Moment::weight`]
/// in all, which is at most about 200 MB, the oldest go early.
const MOST_WEIGHT: usize = 80_000;

/// The game just after one frame.
#[derive(Clone)]
pub struct Moment {
    pub(super) game: SaveBoxed<Pad, Frame>,
    /// What the game showed.
    pub frame: Frame,
    /// The scripts that were running.
    pub scripts: Arc<[Active]>,
    /// The same or, in a pause, those that it has set aside.
    pub in_play: Arc<[Active]>,
    /// The frames so far.
    pub(super) frames: usize,
    /// Of those, the ones outside a pause. Only they count towards the depth of the history.
    pub(super) played: usize,
    /// The `frames` of the moment before, leaving out pauses.
    back: usize,
}

impl Moment {
    /// Plays the last of `pads` in `game`, which has had the others. Before any pad comes one sample
    /// with nothing held, so that a button held on frame 0 is a press.
    fn first(mut game: SaveBoxed<Pad, Frame>, pads: &[Pad]) -> Self {
        let frames = pads.len();
        let pad = pads.last().copied().unwrap_or_default();
        let (frame, report) = game.watch(tick_of(frames.saturating_sub(1)), pad);
        let scripts: Arc<[Active]> = report.active.into();
        Self { game, frame, in_play: scripts.clone(), scripts, frames, played: 0, back: frames }
    }

    fn next(mut self, pad: Pad) -> Self {
        let (frame, report) = Report::of(tick_of(self.frames), |tick| self.game.step(tick, pad));
        let scripts: Arc<[Active]> = report.active.into();
        let is_paused = matches!(frame.view.screen, Screen::Pause(..));
        Self {
            back: if self.is_paused() { self.back } else { self.frames },
            game: self.game,
            frame,
            in_play: if is_paused { self.in_play } else { scripts.clone() },
            scripts,
            frames: self.frames + 1,
            played: self.played + usize::from(!is_paused),
        }
    }

    /// Whether the pause menu is open.
    pub fn is_paused(&self) -> bool {
        matches!(self.frame.view.screen, Screen::Pause(..))
    }

    /// With the end of each pause kept, a pause is never played again, however long it was.
    fn is_kept(&self) -> bool {
        let is_due = self.played.is_multiple_of(SPACING) || self.back + 1 < self.frames;
        self.is_first() || (is_due && !self.is_paused())
    }

    fn is_first(&self) -> bool {
        self.back == self.frames
    }

    /// Its size, counted in actors. Each has a sprite, and the rest of the game is worth less than 100.
    fn weight(&self) -> usize {
        100 + self.frame.view.scene.as_ref().map_or(0, |scene| scene.sprites.len())
    }

    /// Whether a level begins with it, or none is being played.
    fn is_a_start(&self, before: &Self) -> bool {
        match (&before.frame.view.scene, &self.frame.view.scene) {
            (Some(before), Some(now)) => now.clock < before.clock,
            _ => true,
        }
    }
}

fn tick_of(frame: usize) -> Tick<'static> {
    if frame == 0 { Tick::FIRST } else { Tick::new(FRAME) }
}

pub(super) struct History {
    /// The `frames` of the first moment that there was, and the game just before it.
    origin: (usize, SaveBoxed<Pad, Frame>),
    /// Oldest first, and never empty. The last is the present.
    moments: VecDeque<Moment>,
    /// How many played frames it goes back.
    pub depth: usize,
    /// The `played` of the first moment of the level, unless it was resumed later than that.
    start: Option<usize>,
    /// The `played` of the first moment that can be gone back to.
    earliest: usize,
}

impl History {
    /// Begins with the last of `pads`. `game` has had the others.
    pub fn new(game: SaveBoxed<Pad, Frame>, pads: &[Pad], depth: usize) -> Self {
        Self {
            origin: (pads.len(), game.clone()),
            moments: VecDeque::from([Moment::first(game, pads)]),
            depth,
            start: pads.is_empty().then_some(0),
            earliest: 0,
        }
    }

    pub fn first_frame(&self) -> usize {
        self.origin.0
    }

    /// The game that has had all but the last of `pads`, if the history goes back that far.
    pub fn game_before_last(&self, pads: &[Pad]) -> Option<SaveBoxed<Pad, Frame>> {
        let (first, origin) = &self.origin;
        if pads.len() == *first {
            return Some(origin.clone());
        }
        let kept = self.moments.iter().rfind(|moment| moment.frames < pads.len())?;
        let since = &pads[kept.frames..pads.len() - 1];
        Some(since.iter().fold(kept.clone(), |moment, pad| moment.next(*pad)).game)
    }

    pub fn now(&self) -> &Moment {
        &self.moments[self.moments.len() - 1]
    }

    /// The frame before the present if that is at hand, as it is after a step, or else the present.
    pub fn before(&self) -> &Moment {
        let before = self.moments.iter().nth_back(1);
        before.filter(|before| before.frames + 1 == self.now().frames).unwrap_or(self.now())
    }

    pub fn step(&mut self, pad: Pad) {
        let next = self.now().clone().next(pad);
        if next.is_a_start(self.now()) {
            self.start = Some(next.played);
            self.earliest = next.played;
        }
        self.earliest = self.earliest.max(next.played.saturating_sub(self.depth));
        let present = self.now().frames;
        // A pause saves the frame before it, from the moment before that.
        self.moments.retain(|moment| moment.is_kept() || moment.frames + 1 >= present);
        self.moments.push_back(next);
        while self.can_drop_first() {
            self.moments.pop_front();
        }
        self.earliest = self.earliest.max(self.moments[0].played);
    }

    fn can_drop_first(&self) -> bool {
        let second = &self.moments[1];
        let is_too_heavy = || self.moments.iter().map(Moment::weight).sum::<usize>() > MOST_WEIGHT;
        let can_stand_in = self.moments.len() > 2 && second.is_kept();
        can_stand_in && (second.played < self.earliest || is_too_heavy())
    }

    /// How many played frames it can go back.
    pub fn rewindable(&self) -> usize {
        self.now().played - self.earliest
    }

    pub fn is_at_start(&self) -> bool {
        Some(self.now().played) == self.start
    }

    /// Goes back one frame, and past any pause, and tells whether it could. `pads` are all that were played.
    pub fn rewind(&mut self, pads: &[Pad]) -> bool {
        if self.now().is_first() || (self.rewindable() == 0 && !self.now().is_paused()) {
            return false;
        }
        let target = self.now().back;
        self.moments.retain(|moment| moment.frames <= target);
        while self.now().frames < target {
            // Keeping the moment half-way each time leaves few of them, and little to play next time.
            let from = self.now().frames;
            let half = &pads[from..(from + target).div_ceil(2)];
            let moment = half.iter().fold(self.now().clone(), |moment, pad| moment.next(*pad));
            self.moments.push_back(moment);
        }
        true
    }
}
