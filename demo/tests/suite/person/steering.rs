//! In the special stage: head for the spark, and shy from the thorns.

use animas_platformer::DVec2;
use burr_data::arena::Arena;
use burr_data::pad::Button::{Down, Left, Right, Up};

use super::{LAG, Plan, hold};

/// `before` is the frame before `arena`, which shows how things move.
pub fn plan(before: &Arena, arena: &Arena) -> Plan {
    let soon = |was: DVec2, is: DVec2| is + (is - was).clamp_length_max(3.0) * 60.0 * LAG;
    let burr = soon(before.burr, arena.burr);
    let mut way = (soon(before.spark, arena.spark) - burr).normalize_or_zero();
    for (was, is) in before.thorns.iter().zip(&arena.thorns) {
        let away = burr - soon(*was, *is);
        way += away.normalize_or_zero() * (1.0 - away.length() / 45.0).max(0.0) * 2.0;
    }
    let way = way.normalize_or_zero();
    let pushes = [(Left, -way.x), (Right, way.x), (Up, -way.y), (Down, way.y)];
    let buttons = pushes.iter().filter(|(_, push)| *push > 0.38).map(|(button, _)| *button);
    vec![hold(&Vec::from_iter(buttons), 8)]
}
