//! The shields: state that is folded from hits.

use animas::prelude::*;

use crate::field::{Brick, Cell, Hit, SHIELD_ROW};

/// The bricks that still stand. Each takes two hits.
pub fn shields() -> impl SignalFn<In = Batch<Hit>, Out = Vec<Brick>> + Save {
    let columns = [4, 5, 6, 11, 12, 13, 18, 19, 20];
    let bricks = columns.map(|x| Brick { at: Cell { x, y: SHIELD_ROW }, strength: 2 });
    fold(Vec::from(bricks), |mut bricks, hits: Batch<Hit>| {
        for brick in &mut bricks {
            let blows = hits.iter().filter(|&&hit| hit == Hit::Brick { at: brick.at }).count();
            brick.strength = brick.strength.saturating_sub(blows as u8);
        }
        bricks.retain(|brick| brick.strength > 0);
        bricks
    })
}
