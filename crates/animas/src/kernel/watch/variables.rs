//! Reading a script's variables as text.

use alloc::string::String;
use core::fmt::{self, Write};

use super::{Reading, Watcher};
use crate::{Tick, Time};

/// The most bytes of a value that are read. A variable may hold a whole level.
const LONGEST: usize = 200;

/// Text that fails once it is full, which stops the `Debug` that is writing it.
#[derive(Default)]
struct Clipped {
    text: String,
    is_full: bool,
}

impl Write for Clipped {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let room = if self.is_full { 0 } else { LONGEST - self.text.len() };
        let fits = more.floor_char_boundary(room);
        self.text.push_str(&more[..fits]);
        self.is_full |= fits < more.len();
        if self.is_full { Err(fmt::Error) } else { Ok(()) }
    }
}

impl Watcher {
    /// Whether a script that is stepped with `tick` should show its variables. They change only
    /// between lines, so a journal needs them only on a line's first step, which takes no time.
    #[inline]
    pub(crate) fn wants_variables(&self, tick: Tick<'_>) -> bool {
        self.reads_variables && (!self.has_journal() || tick.dt() == Time::ZERO)
    }

    /// Reads a variable of the script that is about to be reported.
    pub(crate) fn read_variable(
        &self,
        number: usize,
        name: &'static str,
        value: fmt::Arguments<'_>,
    ) {
        let mut clipped = Clipped::default();
        if clipped.write_fmt(value).is_err() {
            clipped.text.push('…');
        }
        let reading = Reading { name, text: clipped.text, member: self.member() };
        self.variables.borrow_mut().push((number, reading));
    }
}
