//! The aliens: a script says where they march, and a signal function who is left.

use animas::prelude::*;

use crate::field::{Alien, Cell, Hit, WIDTH};

const COLUMNS: i32 = 5;
const ROWS: i32 = 2;
pub const ALIENS: usize = (COLUMNS * ROWS) as usize;

/// The aliens that are left, starting from row `top`.
#[signal]
pub fn formation(top: i32) -> impl SignalFn<In = Batch<Hit>, Out = Vec<Alien>> + Save {
    |hits| {
        let slots = survivors().on(hits);
        let corner = march(Cell { x: 2, y: top }).on(&slots).output();
        let place = |slot: Cell| Cell { x: corner.x + slot.x, y: corner.y + slot.y };
        slots.iter().map(|&slot| Alien { slot, at: place(slot) }).collect()
    }
}

fn survivors() -> impl SignalFn<In = Batch<Hit>, Out = Vec<Cell>> + Save {
    let slots = (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |column| Cell { x: 3 * column, y }));
    fold(Vec::from_iter(slots), |mut slots, hits: Batch<Hit>| {
        slots.retain(|&slot| !hits.contains(&Hit::Alien { slot }));
        slots
    })
}

/// The formation's top left corner. It borrows the slots that are still filled: the fewer, the
/// faster, and the outermost decide when it turns.
#[script]
pub fn march(mut corner: Cell) -> impl Task<In = Ref<[Cell]>, Yield = Cell, Result = Never> + Save {
    let mut heading = 1;
    loop {
        // A load builds the awaited task again, so it may name variables but not `input!()`.
        let beat = millis(100) + millis(30) * input!().len() as i64;
        wait(beat).showing(corner).await;
        if input!().iter().all(|slot| (0..WIDTH).contains(&(corner.x + slot.x + heading))) {
            corner.x += heading;
        } else {
            corner.y += 1;
            heading = -heading;
        }
    }
}

/// Now and then, fires with the place of an alien that drops a bomb.
#[signal]
pub fn bombing(rng: Rng) -> impl SignalFn<In = Ref<[Alien]>, Out = Event<Cell>> + Save {
    |aliens| {
        let due = occasionally(rng.stream(0), secs(1.2)).on();
        let pick = noise(rng.stream(1), 0.0..1.0).on() * aliens.len() as f64;
        due.filter_map(|()| aliens.get(pick as usize)).map(|alien| alien.at)
    }
}
