//! Continue: which game is kept, and its line in the title's menu.
//!
//! The line is the shell's and not the game's, so recordings know nothing of it. A platform gives
//! [`Shell::offer`] what it has stored, and stores [`Shell::to_continue`] now and then.

use std::time::Duration;

use anyhow::{Context, Result};
use burr_data::frame::{Frame, Screen, Sound};
use burr_data::notices::{Offer, REWIND_FRAMES};
use burr_data::pad::Button;
use burr_data::recording::MAX_FRAMES;
use burr_data::saved_game::SavedGame;
use burr_data::settings::Action;

use super::{NOTE_TIME, Shell};
use crate::controls::{Controls, Press};
use crate::session::Session;

/// How often a platform should store [`Shell::to_continue`], besides on quitting.
pub const SAVE_EVERY: Duration = Duration::from_secs(3);

/// A game that was left in a level.
pub(super) struct Bookmark {
    saved: SavedGame,
    pub offer: Offer,
}

impl Bookmark {
    /// `frame` is the last of `saved`.
    fn new(saved: SavedGame, frame: &Frame) -> Result<Self> {
        let scene = frame.view.scene.as_ref().context("it was not saved in a level")?;
        Ok(Self { saved, offer: Offer { level: scene.level, clock: scene.clock, is_lit: true } })
    }
}

fn is_in_play(frame: &Frame) -> bool {
    matches!(frame.view.screen, Screen::Play | Screen::Special(_) | Screen::Results { .. })
}

impl Shell {
    /// Has the title offer the game in `bytes`, or says why that cannot go on.
    pub fn offer(&mut self, bytes: &[u8]) -> Result<()> {
        let saved = SavedGame::parse(bytes)?;
        let (session, _) = Session::resume(&self.levels, &saved, 0)?;
        self.bookmark = Some(Bookmark::new(saved, &session.now().frame)?);
        Ok(())
    }

    /// What the title offers, or would if the player went there from a pause.
    pub fn offered(&self) -> Option<Offer> {
        self.bookmark.as_ref().map(|bookmark| bookmark.offer)
    }

    /// What to store for Continue: the last frame of play, or nothing once the game is lost or won.
    pub fn to_continue(&self) -> Result<Option<Vec<u8>>> {
        if is_in_play(&self.session.now().frame) {
            return Ok(Some(self.session.save()?.to_bytes()));
        }
        Ok(self.bookmark.as_ref().map(|bookmark| bookmark.saved.to_bytes()))
    }

    /// The game as it stands or, in a pause, as it stood before that.
    pub fn save(&self) -> Result<SavedGame> {
        match &self.bookmark {
            Some(bookmark) if self.session.now().is_paused() => Ok(bookmark.saved.clone()),
            _ => self.session.save(),
        }
    }

    /// Call it after each frame. Every way out of a level but its end leads through a pause.
    pub(super) fn move_bookmark(&mut self) {
        let before = &self.session.before().frame;
        match self.session.now().frame.view.screen {
            Screen::GameOver | Screen::Ending => self.bookmark = None,
            Screen::Pause(..) if is_in_play(before) && self.watched.is_none() => {
                let saved = self.session.save_after(self.session.recording().pads.len() - 1);
                match saved.and_then(|saved| Bookmark::new(saved, before)) {
                    Ok(bookmark) => self.bookmark = Some(bookmark),
                    Err(error) => {
                        self.tell(format!("the game was not saved: {error:#}"), NOTE_TIME)
                    }
                }
            }
            _ => {}
        }
    }

    /// Works the title's menu as if Continue stood above the game's lines. While it is lit, the
    /// game's own cursor waits on the first of those.
    pub(super) fn steer_title(&mut self, press: Press, controls: &mut Controls) -> Option<Sound> {
        let frame = &self.session.now().frame;
        let Screen::Title { choice, levels } = frame.view.screen else { return None };
        let Some(Action::Game(button)) = press.action else { return None };
        let offer = &mut self.bookmark.as_mut()?.offer;
        let last = frame.campaign.title_menu(levels).len() - 1;
        match (offer.is_lit, button) {
            (true, Button::Jump | Button::Start) => {
                controls.swallow();
                self.go_on();
                return Some(Sound::Checkpoint);
            }
            (true, Button::Down) => offer.is_lit = false,
            (false, Button::Up) if choice == 0 => offer.is_lit = true,
            // The game's cursor goes round the end too, so it must see these.
            (true, Button::Up) => {
                offer.is_lit = false;
                return None;
            }
            (false, Button::Down) if choice == last => {
                offer.is_lit = true;
                return None;
            }
            _ => return None,
        }
        controls.swallow();
        Some(Sound::Blip)
    }

    fn go_on(&mut self) {
        let Some(Bookmark { mut saved, .. }) = self.bookmark.take() else { return };
        // A game that is continued day after day must not run into the recording's limit.
        if saved.recording.pads.len() > MAX_FRAMES / 2 {
            saved.cut_recording();
        }
        match Session::resume(&self.levels, &saved, REWIND_FRAMES) {
            Ok((session, _)) => {
                self.achieved = self.achieved.merged(self.session.now().frame.progress);
                self.session = session;
                self.hold();
            }
            Err(error) => self.tell(format!("the game cannot go on: {error:#}"), NOTE_TIME),
        }
    }
}
