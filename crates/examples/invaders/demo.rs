//! A recorded player, for the example and its tests.

use animas::prelude::*;
use animas_test::Timeline;

use crate::cannon::Pad;

/// Watches the cutscene, then fires and sweeps from side to side, with a pause from 7 s to 9 s.
/// `length` must reach past the pause.
pub fn player(length: Time) -> Timeline<Pad> {
    let mut pads = Timeline::<Pad>::new(length)
        .hold(secs(3.5).., |pad| pad.fire = true)
        .tap(secs(7.0), |pad| pad.pause = true)
        .tap(secs(9.0), |pad| pad.pause = true);
    let mut turn = secs(4.0);
    while turn + secs(4.0) <= length {
        pads = pads
            .hold(turn..turn + secs(0.4), |pad| pad.left = true)
            .hold(turn + secs(2.0)..turn + secs(2.4), |pad| pad.right = true);
        turn += secs(4.0);
    }
    pads
}
