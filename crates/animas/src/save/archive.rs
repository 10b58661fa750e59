//! What a hand-written [`Save`] passes its state through.

use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::{Reader, Save, SaveData, SaveError, Visited, Writer};

/// What [`Save::visit`] passes state through: it records while saving, and replaces while loading.
pub struct Archive<'a>(Mode<'a>);

enum Mode<'a> {
    Saving(&'a mut Writer),
    Loading(&'a mut dyn Lend),
}

/// Hides a reader's lifetimes, since an archive has only one.
trait Lend: Send + Sync {
    fn lend(&mut self, read: &mut dyn FnMut(&mut Reader<'_, '_>) -> Visited) -> Visited;
}

impl Lend for Reader<'_, '_> {
    fn lend(&mut self, read: &mut dyn FnMut(&mut Reader<'_, '_>) -> Visited) -> Visited {
        read(self)
    }
}

impl<'a> Archive<'a> {
    pub(super) fn saving(writer: &'a mut Writer) -> Self {
        Self(Mode::Saving(writer))
    }

    pub(super) fn loading(reader: &'a mut Reader<'_, '_>) -> Self {
        Self(Mode::Loading(reader))
    }

    /// Whether state is being replaced rather than recorded.
    #[inline]
    pub fn is_loading(&self) -> bool {
        matches!(self.0, Mode::Loading(_))
    }

    /// Records or replaces one value.
    pub fn data<T: SaveData>(&mut self, value: &mut T) -> Result<(), SaveError> {
        match &mut self.0 {
            Mode::Saving(writer) => writer.write(value),
            Mode::Loading(reader) => reader.lend(&mut |reader| reader.data(value)),
        }
    }

    /// Records or replaces a part that was built at run time, as `(seed, build(seed))`.
    ///
    /// Loading builds it again from the saved seed, and then loads its state.
    pub fn seeded<K: SaveData, S: Save>(
        &mut self,
        slot: &mut Option<(K, S)>,
        build: impl FnOnce(K) -> S,
    ) -> Result<(), SaveError> {
        match &mut self.0 {
            Mode::Saving(writer) => writer.record_seeded(slot.as_ref()),
            Mode::Loading(reader) => {
                let mut build = Some(build);
                reader.lend(&mut |reader| match build.take() {
                    Some(build) => reader.seeded(slot, build),
                    None => Ok(()),
                })
            }
        }
    }
}

/// Records `value` under `name` if there is one, or loads it if the save has it next. So a format can
/// gain it at its end, and older saves still load.
pub fn visit_optional<T: SaveData>(
    name: &'static str,
    value: &mut Option<T>,
    archive: &mut Archive<'_>,
) -> Visited {
    match (&mut archive.0, value) {
        (Mode::Saving(writer), Some(value)) => writer.node(name, |writer| writer.write(value)),
        (Mode::Saving(_), None) => Ok(()),
        (Mode::Loading(reader), value) => reader.lend(&mut |reader| {
            *value = reader.optional(name)?;
            Ok(())
        }),
    }
}

/// [`Save::visit`] for a part that has its own `record` and `restore`.
pub fn visit<S: Save>(part: &mut S, archive: &mut Archive<'_>) -> Visited {
    match &mut archive.0 {
        Mode::Saving(writer) => part.record(writer),
        Mode::Loading(reader) => reader.lend(&mut |reader| part.restore(reader)),
    }
}

// A save or a load that panics is thrown away whole, so nothing sees it half done.
impl UnwindSafe for Archive<'_> {}
impl RefUnwindSafe for Archive<'_> {}

impl fmt::Debug for Archive<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive").field("loading", &self.is_loading()).finish_non_exhaustive()
    }
}
