//! Stepping a list and closing its gaps in one pass.

use alloc::vec::Vec;
use core::mem::{needs_drop, swap};

/// In bytes. A swap writes twice as much as a move.
const MOST_SWAPPED: usize = 128;

/// A list whose items from `kept` up to `next` are to be dropped. That is done even after a panic.
struct Gap<'a, T> {
    items: &'a mut Vec<T>,
    kept: usize,
    next: usize,
}

impl<T> Drop for Gap<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.items.drain(self.kept..self.next);
    }
}

/// As `Vec::retain_mut`, which calls `stays` from two places and so does not get it inlined.
#[inline(always)]
pub(super) fn retain<T>(items: &mut Vec<T>, mut stays: impl FnMut(&mut T) -> bool) {
    // Swaps shuffle the items that are dropped, and boxes that are freed so scatter their successors.
    if const { size_of::<T>() <= MOST_SWAPPED && !needs_drop::<T>() } {
        retain_by_swapping(items, stays);
    } else {
        items.extract_if(.., move |item| !stays(item)).for_each(drop);
    }
}

/// Moves each item before `stays` sees it. To move one that has just been written to stalls the
/// processor for longer than a small script's step takes.
#[inline(always)]
fn retain_by_swapping<T>(items: &mut Vec<T>, mut stays: impl FnMut(&mut T) -> bool) {
    let mut gap = Gap { items, kept: 0, next: 0 };
    let items = &mut gap.items[..];
    while gap.next < items.len() {
        let index = gap.kept;
        let (before, rest) = items.split_at_mut(gap.next);
        let item = match before.get_mut(index) {
            Some(free) => {
                swap(free, &mut rest[0]);
                free
            }
            None => &mut rest[0],
        };
        gap.kept += 1;
        gap.next += 1;
        if !stays(item) {
            gap.kept = index;
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn every_choice_keeps_its_items_in_order() {
        for chosen in 0..64_u8 {
            let is_chosen = |item: &u8| chosen >> item & 1 == 1;
            let mut items = Vec::from_iter(0..6);
            retain(&mut items, |item| is_chosen(item));
            assert_eq!(items, Vec::from_iter((0..6).filter(is_chosen)));
        }
    }

    #[test]
    fn a_panic_leaves_the_rest_in_order() {
        let mut items = Vec::from_iter(0..7);
        let stays = |item: &mut u8| if *item == 4 { panic!("at four") } else { *item == 2 };
        assert!(catch_unwind(AssertUnwindSafe(|| retain(&mut items, stays))).is_err());
        assert_eq!(items, [2, 4, 5, 6]);
    }
}
