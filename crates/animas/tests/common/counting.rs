//! An allocator that counts what the current thread allocates.
#![allow(unsafe_code, dead_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub allocations: usize,
    /// The size of the biggest allocation.
    pub largest: usize,
    /// Bytes allocated and not freed.
    pub retained: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, largest: 0, retained: 0 }) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (old, size) = (USAGE.get(), layout.size());
        USAGE.set(Usage {
            allocations: old.allocations + 1,
            largest: old.largest.max(size),
            retained: old.retained + size as isize,
        });
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USAGE.set(Usage { retained: USAGE.get().retained - layout.size() as isize, ..USAGE.get() });
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// What `action` allocates.
pub fn usage_of(action: impl FnOnce()) -> Usage {
    USAGE.take();
    action();
    USAGE.take()
}
