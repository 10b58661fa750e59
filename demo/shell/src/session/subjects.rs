//! Whose script the overlay shows at a moment, and whose it goes on to.

use burr_data::overlay::{Listing, Subject};
use burr_scripts::listing;

use super::history::Moment;

impl Moment {
    /// The script of `subject`, if that is running or paused.
    pub fn listing(&self, subject: Subject) -> Option<Listing> {
        let scripts = if subject == Subject::Story { &self.scripts } else { &self.in_play };
        listing(subject, scripts, &self.frame.view)
    }

    /// The script of `subject` or, while that is not running, the one that the player is in.
    pub(crate) fn listing_or_other(&self, subject: Subject) -> Option<Listing> {
        let choices = [subject, Subject::Special, Subject::Hero, Subject::Story];
        choices.into_iter().find_map(|subject| self.listing(subject))
    }

    /// Whether the overlay shows an example for `subject`, since only the story runs outside a level.
    pub(crate) fn needs_example(&self, subject: Subject) -> bool {
        subject != Subject::Story && self.frame.view.scene.is_none()
    }

    /// What a press of the button leads to: the next that is running, and after the last, none.
    pub(crate) fn subject_after(&self, chosen: Option<Subject>) -> Option<Subject> {
        let Some(chosen) = chosen else { return Some(Subject::Hero) };
        if self.needs_example(chosen) {
            return Some(Subject::Story);
        }
        let shown = self.listing_or_other(chosen)?.subject;
        let mut later = Subject::ALL.into_iter().skip(shown as usize + 1);
        later.find(|subject| self.listing(*subject).is_some())
    }
}
