//! Loading an `and_then` chain, whose stages may have been added to or cut at the end.

use alloc::format;

use super::RESTART_REMEDY;
use crate::save::encoding::Tag;
use crate::save::read::Loader;
use crate::save::write::chain::NAME;
use crate::save::{ChangeKind, Reader, SaveError, Shape, Visited};

/// Loads the last `and_then` of a chain, or with `true` only the stages before that.
type Stages<'s> = &'s mut dyn FnMut(&mut Reader<'_, '_>, bool) -> Visited;

pub(crate) fn load(shapes: [Shape; 2], stages: Stages<'_>, loader: &mut Loader<'_>) -> Visited {
    let [first, second] = shapes;
    let is_in_longer_chain = core::mem::take(&mut loader.is_in_longer_chain);
    let start = loader.input;
    if loader.is_flat() {
        loader.open(NAME)?;
        if loader.is_reshaped && first.stages() > 1 && loader.peek()? == Tag::Some {
            loader.log.guess(ChangeKind::Moved, || {
                "an `and_then` goes on in its last stage, which a save of format 2 cannot tell from \
                 one that was added"
                    .into()
            });
        }
        stages(&mut loader.reader(), false)?;
        return loader.close();
    }
    let is_chain = loader.open_part(|name| name == NAME)?;
    let saved_count: u32 = if is_chain { loader.own()? } else { 1 };
    let count = first.stages() + 1;
    if saved_count < count {
        loader.input = start;
        if !is_in_longer_chain {
            let what =
                || "stages have been added to an `and_then`, and are taken to come last".into();
            loader.log.guess(ChangeKind::Moved, what);
        }
        loader.is_in_longer_chain = first.stages() > 1;
        return stages(&mut loader.reader(), true);
    }
    let saved: (u32, u32) = loader.own()?;
    let is_same = [saved.0 == first.outer() as u32, saved.1 == second.outer() as u32];
    let has_left_first = loader.mark(Tag::Acted)?.is_some() || loader.peek()? == Tag::Some;
    if saved_count > count && !has_left_first {
        // The stages that were cut had not started. What is left must be what stood before them.
        loader.own::<Option<()>>()?;
        loader.log.guess(ChangeKind::Moved, || "the last stage of an `and_then` is gone".into());
        loader.is_in_longer_chain = true;
        // A forged save could nest these without end.
        let outer = loader.nesting;
        loader.nesting = outer.in_box().ok_or(SaveError::TooDeep)?;
        let outcome = load(shapes, stages, loader);
        loader.nesting = outer;
        outcome?;
        return loader.close();
    }
    if saved_count > count || (is_in_longer_chain && is_same != [true; 2]) {
        let cause = format!("the stages of an `and_then` are others than the {saved_count} saved");
        return Err(loader.log.misfit(cause, RESTART_REMEDY));
    }
    if has_left_first && !is_same[0] {
        let what =
            || "an `and_then` goes on, though the stages that it has passed were edited".into();
        loader.log.guess(ChangeKind::Moved, what);
    }
    stages(&mut loader.reader(), false)?;
    loader.close()
}
