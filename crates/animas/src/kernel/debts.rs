//! The clean-up that a load found owing in a part that it could not keep.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::panic::AssertUnwindSafe;

use crate::{Data, Tick};

/// One event, whatever its type.
#[derive(Clone)]
pub struct Debt(Arc<AssertUnwindSafe<Pay>>);

type Pay = Box<dyn Fn(Tick<'_>) + Send + Sync>;

impl Debt {
    pub(crate) fn new<E: Data + 'static>(event: E) -> Self {
        let pay: Pay = Box::new(move |tick| tick.clean_up(event.clone()));
        // Without the wrapper, no script would be `UnwindSafe`.
        Self(Arc::new(AssertUnwindSafe(pay)))
    }
}

/// What a script emits on its first step after a load.
#[derive(Clone)]
pub(crate) struct Debts {
    pub events: Vec<Debt>,
    /// The old save of the script. Events cannot be saved, so a save before that step holds this.
    pub source: Arc<[u8]>,
}

impl Debts {
    pub(crate) fn pay(&self, tick: Tick<'_>) {
        for Debt(pay) in &self.events {
            (pay.0)(tick);
        }
    }
}
