//! Where in a program a save or a load has got to, so far as that decides what is saved.

use crate::kernel::description::Part;

/// How deep boxes may nest in a save. Only recursion gets there.
pub(super) const MAX_BOX_DEPTH: u32 = 256;

#[derive(Clone, Copy, Default)]
pub(crate) struct Nesting {
    boxes: u32,
    /// Whether a load builds this part again from saved values.
    pub is_rebuilt: bool,
    /// Whether this is the unstarted copy that a loop starts each turn from.
    pub is_template: bool,
    /// What the line says of the first `priority`, `join` or `race` to be met.
    pub parts: &'static [Part],
}

impl Nesting {
    /// One box further in, unless that is too deep.
    pub(crate) fn in_box(self) -> Option<Self> {
        (self.boxes < MAX_BOX_DEPTH).then_some(Self { boxes: self.boxes + 1, ..self })
    }

    pub(crate) fn in_rebuilt(self) -> Self {
        Self { is_rebuilt: true, parts: &[], ..self }
    }

    pub(crate) fn with_parts(self, parts: &'static [Part]) -> Self {
        Self { parts, ..self }
    }

    pub(crate) fn in_template(self) -> Self {
        Self { is_template: true, ..self }
    }
}
