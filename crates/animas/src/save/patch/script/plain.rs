//! Loading a script that has not been edited, in one pass over its bytes.
//!
//! Whether a line is plain is worked out once for a whole load, so each member of a crowd only has its
//! values decoded. This decides nothing and reports nothing. Wherever something does not fit, it
//! leaves the script to the code that follows edits.

use super::waiting::line_text;
use super::{Scripts, clear_backgrounds, inside};
use crate::kernel::description::Description;
use crate::save::encoding::Tag;
use crate::save::patch::Order;
use crate::save::read::Loader;
use crate::save::script::{AT_LINE, Resumable};
use crate::save::variables::{VariableReader, VariableSource};
use crate::save::{SaveError, Visited};

/// Loads the next item into `script` if it is plain, and tells whether it did.
pub(super) fn load(
    description: &'static Description,
    script: &mut dyn Resumable,
    loader: &mut Loader<'_>,
) -> Result<bool, SaveError> {
    let start = loader.input;
    let is_loaded = match open_plain_line(description, script, loader)? {
        Some(line) => {
            inside(description, loader, |loader| load_or_forget(description, line, script, loader))?
        }
        None => false,
    };
    if !is_loaded {
        loader.input = start;
    }
    Ok(is_loaded)
}

/// Reads up to the variables of the saved line, and gives its number if it is plain.
fn open_plain_line(
    description: &'static Description,
    script: &dyn Resumable,
    loader: &mut Loader<'_>,
) -> Result<Option<usize>, SaveError> {
    let Scripts { handover, collected, has_met_a_misfit, .. } = &loader.scripts;
    let is_ordinary = handover.is_none() && collected.is_none() && !has_met_a_misfit;
    if !is_ordinary || loader.input.peek()? != Tag::Script {
        return Ok(None);
    }
    let alignment = loader.open_outlined(description, script, Order::Counts)?;
    let Some(line) = loader.own::<usize>()?.checked_sub(AT_LINE) else { return Ok(None) };
    // A fallback takes over from a sub-script that is lost, too.
    let may_fall_back = loader.follows_edits() && alignment.has_fallback;
    if may_fall_back || alignment.is_plain.get(line) != Some(&true) {
        return Ok(None);
    }
    line_text(loader)?;
    Ok(Some(line))
}

/// Tells whether the line fits. If it does not, all that was reported of it is forgotten.
fn load_or_forget(
    description: &'static Description,
    number: usize,
    script: &mut dyn Resumable,
    loader: &mut Loader<'_>,
) -> Result<bool, SaveError> {
    let checkpoint = loader.log.checkpoint();
    let has_entered = enter(description, number, script, loader);
    if has_entered && loader.log.checkpoint() == checkpoint {
        match loader.attempting(|loader| load_task(description, number, script, loader)) {
            Ok(()) => return Ok(true),
            Err(SaveError::Lost(_) | SaveError::OtherProgram) if loader.follows_edits() => {
                loader.scripts.has_met_a_misfit = true;
            }
            Err(error) => return Err(error),
        }
    }
    loader.log.forget_since(checkpoint);
    Ok(false)
}

/// Puts the script at the line of this `number`, and opens its task. It gives false unless the
/// save holds that line's variables before the task, and nothing else.
fn enter(
    description: &'static Description,
    number: usize,
    script: &mut dyn Resumable,
    loader: &mut Loader<'_>,
) -> bool {
    let line = &description.lines[number];
    loader.log.at_line(line.line);
    clear_backgrounds(description, script);
    let reader = VariableReader::in_order(line.variables, loader);
    let has_entered = matches!(script.enter(number, &mut VariableSource::Named(reader)), Ok(true));
    has_entered && loader.open_group().is_ok()
}

/// Loads the task of that line, and takes the end of the script.
fn load_task(
    description: &'static Description,
    number: usize,
    script: &mut dyn Resumable,
    loader: &mut Loader<'_>,
) -> Visited {
    loader.reader().task(&description.lines[number], |reader| script.load_task(reader))?;
    loader.close()?;
    loader.close()
}
