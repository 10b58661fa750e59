//! A script that was waiting at a line, as it was saved.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::save::SaveError;
use crate::save::encoding::{Bytes, Damaged, Tag};
use crate::save::outline::{Node, Outline, short_name};
use crate::save::read::{Fields, Loader};
use crate::save::script::AT_LINE;

/// An await or a background task.
#[derive(Clone)]
pub(super) struct Running<'a> {
    pub variables: Fields<'a>,
    pub task: Bytes<'a>,
}

#[derive(Clone)]
pub(super) struct Waiting<'a> {
    pub outline: Arc<Outline<'a>>,
    /// The number of its line, which the outline has.
    pub line: usize,
    pub text: &'a str,
    /// An earlier save, whose clean-ups a load had left it owing.
    pub owing: Option<&'a [u8]>,
    /// How many those were.
    pub debts: usize,
    pub running: Running<'a>,
    /// Each background task that was in scope, with its state unless it had been stopped.
    pub backgrounds: Vec<(usize, Option<Running<'a>>)>,
}

/// Reads the text of the saved line, which follows its number.
#[inline]
pub(super) fn line_text<'a>(loader: &mut Loader<'a>) -> Result<&'a str, Damaged> {
    if loader.input.eat(Tag::UnitVariant) { loader.name() } else { Err(Damaged) }
}

impl<'a> Running<'a> {
    #[inline]
    fn read(loader: &mut Loader<'a>) -> Result<Self, SaveError> {
        Ok(Self { variables: loader.fields()?, task: loader.group()? })
    }
}

impl<'a> Waiting<'a> {
    /// Reads what follows the number of its `line`.
    #[inline]
    pub(super) fn read(
        line: usize,
        outline: &Arc<Outline<'a>>,
        loader: &mut Loader<'a>,
    ) -> Result<Self, SaveError> {
        if line >= outline.lines.len() {
            return Err(SaveError::Damaged);
        }
        let text = line_text(loader)?;
        let owing = loader.input.eat(Tag::Bytes).then(|| loader.input.bytes()).transpose()?;
        let mut debts = 0;
        while loader.mark(Tag::Owed)?.is_some() {
            debts += 1;
        }
        let running = Running::read(loader)?;
        let mut backgrounds = Vec::new();
        while loader.input.peek()? != Tag::End {
            let number = loader.own()?;
            if number >= outline.backgrounds.len() {
                return Err(SaveError::Damaged);
            }
            let runs = matches!(loader.input.peek()?, Tag::Key | Tag::Group);
            backgrounds.push((number, runs.then(|| Running::read(loader)).transpose()?));
        }
        Ok(Self { outline: outline.clone(), line, text, owing, debts, running, backgrounds })
    }

    /// Reads a script's whole `item`, unless it had ended.
    pub(super) fn of_item(
        item: Bytes<'a>,
        loader: &mut Loader<'a>,
    ) -> Result<Option<Self>, SaveError> {
        loader.within(item, |loader| {
            let outline = loader.outline_ahead(Tag::Script)?.ok_or(SaveError::Damaged)?;
            loader.input.tag()?;
            loader.input.number::<usize>()?;
            let line = loader.own::<usize>()?.checked_sub(AT_LINE);
            let waiting = line.map(|line| Self::read(line, &outline, loader)).transpose()?;
            loader.input = Bytes::default();
            Ok(waiting)
        })
    }

    pub(super) fn node(&self) -> &Node<'a> {
        &self.outline.lines[self.line]
    }

    /// What an annotation can call its line.
    pub(super) fn short_name(&self) -> String {
        short_name(&self.outline.lines, self.line)
    }
}
