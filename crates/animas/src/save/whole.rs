//! Saving and loading a whole program.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::archive::{Mode, Visited};
use super::encoding::{Encoder, Output};
use super::reader::Reader;
use super::shape::hash_of;
use super::{Archive, Patched, Save, SaveError, Shape, envelope};
use crate::__private::Place;

type Visit<'v> = &'v mut dyn FnMut(&mut Archive<'_>) -> Visited;

fn recorded(output: Output, record: Visit<'_>) -> Result<Box<Output>, SaveError> {
    let mut archive = Archive::new(Mode::Saving(Box::new(output)));
    record(&mut archive)?;
    let Mode::Saving(output) = archive.mode else { unreachable!("an archive keeps its mode") };
    Ok(output)
}

pub(super) fn save(shape: Shape, record: Visit<'_>) -> Result<Vec<u8>, SaveError> {
    Ok(envelope::seal(shape, &recorded(Output::new(false), record)?.finish()))
}

pub(super) fn checksum(record: Visit<'_>) -> Result<u64, SaveError> {
    Ok(hash_of(&recorded(Output::new(true), record)?.items))
}

/// Where each script that a save of `program` would hold is waiting.
pub fn places(program: &impl Save) -> Result<Vec<Place>, SaveError> {
    let mut output = Output::new(true);
    output.places = Some(Vec::new());
    Ok(recorded(output, &mut |archive| archive.record(program))?.places.unwrap_or_default())
}

/// A hash of one value.
pub(crate) fn digest_of<T: serde::Serialize>(value: &T) -> Result<u64, SaveError> {
    let mut output = Output::new(true);
    Encoder::encode(&mut output, value)?;
    Ok(hash_of(&output.items))
}

/// Has `load` read `bytes` into a program of this `shape`, which is spoilt if that fails.
pub(super) fn load(
    shape: Shape,
    bytes: &[u8],
    patching: bool,
    load: Visit<'_>,
) -> Result<Patched, SaveError> {
    let opened = envelope::open(bytes)?;
    let patching = patching && opened.version > 1;
    if opened.shape != shape && !patching {
        return Err(SaveError::OtherProgram);
    }
    if opened.version == 1 {
        let mut archive = Archive::new(Mode::First(opened.state));
        load(&mut archive)?;
        let is_whole = matches!(archive.mode, Mode::First([]));
        return if is_whole { Ok(Patched::default()) } else { Err(SaveError::OtherProgram) };
    }
    let mut archive = Archive::new(Mode::Second(Box::new(Reader::new(opened.state, patching)?)));
    let items = archive.reader().input;
    let outcome = archive.within(items, load);
    let reader = archive.reader();
    match outcome {
        Ok(()) => Ok(Patched::of(core::mem::take(&mut reader.changes))),
        Err(SaveError::OtherProgram) => {
            Err(reader.misfit.take().map_or(SaveError::OtherProgram, SaveError::Lost))
        }
        Err(error) => Err(error),
    }
}
