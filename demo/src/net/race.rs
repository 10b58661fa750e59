//! One player's end of a race, which GGRS keeps in step with the other's.

use std::time::Duration;

use anyhow::{Result, bail};
use burr_data::frame::Screen;
use burr_data::level::Levels;
use burr_data::pad::Pad;
use burr_shell::Finish;
use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState,
};

use super::link::Link;
use crate::race::{Rollback, State};

/// How long a peer may be silent.
const PATIENCE: Duration = Duration::from_secs(5);
/// How long a silence is worth telling the player of.
const QUIET: Duration = Duration::from_millis(500);

/// One player's end of a race.
pub struct Race {
    session: P2PSession<Rollback>,
    /// Which player this is, from 0.
    pub player: usize,
    /// The game as it is predicted to be.
    pub state: State,
    /// The first frame that shows a winner, which a rollback may yet undo.
    finish: Option<Finish>,
    /// The last frame that has been played with both players' real input.
    confirmed: i32,
    /// Frames to sit out, so that the other player can catch up.
    lead: u32,
    is_quiet: bool,
}

impl Race {
    /// Starts a race with the peer that `link` has greeted.
    pub fn new(levels: &Levels, link: Link) -> Result<Self> {
        let player = link.player();
        let session = SessionBuilder::<Rollback>::new()
            .with_input_delay(2)
            .with_max_prediction_window(12)
            .with_disconnect_timeout(PATIENCE)
            .with_disconnect_notify_delay(QUIET)
            .with_desync_detection_mode(DesyncDetection::On { interval: 30 })
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(link.peer()), 1 - player)?
            .start_p2p_session(link)?;
        Ok(Self {
            session,
            player,
            state: State::of_race(levels),
            finish: None,
            confirmed: 0,
            lead: 0,
            is_quiet: false,
        })
    }

    /// Talks to the peer. Call it often.
    pub fn poll(&mut self) -> Result<()> {
        self.session.poll_remote_clients();
        let is_over = self.finish().is_some();
        for event in self.session.events() {
            match event {
                GgrsEvent::Disconnected { addr } if !is_over => {
                    bail!(
                        "lost the peer at {addr}: nothing has come from it for {} s",
                        PATIENCE.as_secs()
                    )
                }
                GgrsEvent::DesyncDetected { frame, addr, .. } if !is_over => {
                    bail!(
                        "out of sync with the peer at {addr}: the two games differ on frame {frame}, so the race cannot go on"
                    )
                }
                GgrsEvent::NetworkInterrupted { .. } => self.is_quiet = true,
                GgrsEvent::NetworkResumed { .. } => self.is_quiet = false,
                GgrsEvent::WaitRecommendation { skip_frames } => self.lead = skip_frames,
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether nothing has come from the peer for half a second, while the race is still on.
    pub fn is_peer_quiet(&self) -> bool {
        self.is_quiet && self.finish().is_none()
    }

    /// Whether the two ends have found each other's rhythm.
    pub fn has_started(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    /// Plays one frame, unless it must wait for the peer, and tells whether it did.
    pub fn step(&mut self, pad: Pad) -> Result<bool> {
        if !self.has_started() || self.lead > 0 {
            self.lead = self.lead.saturating_sub(1);
            return Ok(false);
        }
        self.session.add_local_input(self.player, pad)?;
        let before = self.state.frames;
        let requests = match self.session.advance_frame() {
            Err(GgrsError::PredictionThreshold) => return Ok(false),
            other => other?,
        };
        for request in requests {
            self.state.obey(request);
            let frame = self.state.frames;
            self.finish.take_if(|finish| finish.frame > frame);
            if self.finish.is_none()
                && let Screen::Winner(winner) = &self.state.frame.view.screen
            {
                self.finish =
                    Some(Finish { frame, winner: *winner, checksum: self.state.checksum() });
            }
        }
        self.confirmed = self.session.confirmed_frame();
        Ok(self.state.frames > before)
    }

    /// The result, once no rollback can change it.
    pub fn finish(&self) -> Option<Finish> {
        self.finish.filter(|finish| finish.frame <= self.confirmed)
    }
}
