//! What the scripts of screens read, and what they emit besides sounds.

use burr_data::campaign::Campaign;
use burr_data::pad::Pad;
use burr_data::progress::Progress;

/// What they read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Console {
    pub campaign: Campaign,
    pub pad: Pad,
    /// With any lent gems.
    pub progress: Progress,
}

/// What they emit to raise the progress.
#[derive(Clone, Copy)]
pub(crate) struct Award(pub Progress);
