//! Loading a `#[signal]`: finds each site again.

use alloc::format;

use smallvec::SmallVec;

use super::log::{Catch, Step};
use super::matcher::{Match, Order};
use super::report::quoted;
use crate::kernel::description::{Description, Line};
use crate::save::encoding::{Bytes, Tag};
use crate::save::erased::{EachSite, Load};
use crate::save::outline::Outline;
use crate::save::read::{Contents, Loader};
use crate::save::{ChangeKind, SaveError, Visited};

pub(crate) fn load(
    description: &'static Description,
    sites: &mut dyn EachSite,
    loader: &mut Loader<'_>,
) -> Visited {
    let Description { name, file, line, .. } = *description;
    let outline = loader.outline_ahead(Tag::Signal)?;
    loader.at(Step { name, is_field: false, file, line }, |loader| {
        if let Some(outline) = outline.filter(|outline| outline.is_of(description)) {
            return load_sites(description, &outline, sites, loader);
        }
        // One with no state can be added anywhere, as a `map` can.
        let has_state = loader.attempt(Catch::Misfits, |loader| {
            sites.load_each(&mut |site| site.load_whole(Bytes::default(), loader))
        })?;
        if has_state.is_some() {
            let wanted = format!(
                "the signal `{name}`, which `#[signal(was = \"..\")]` can give an old name"
            );
            return Err(loader.unexpected(&wanted));
        }
        Ok(())
    })
}

/// A site's saved state.
#[derive(Clone, Copy)]
struct SavedSite<'a> {
    items: Bytes<'a>,
    /// The text that it had, if it is taken for this site though it read otherwise.
    guessed_from: Option<&'a str>,
}

fn load_sites<'a>(
    description: &'static Description,
    outline: &Outline<'a>,
    sites: &mut dyn EachSite,
    loader: &mut Loader<'a>,
) -> Visited {
    let alignment = loader.open_outlined(description, &(), Order::IsFree)?;
    let mut saved: SmallVec<[Option<SavedSite<'_>>; 8]> =
        SmallVec::from_elem(None, description.lines.len());
    while loader.input.peek()? != Tag::End {
        let number: usize = loader.own()?;
        let items = loader.group()?;
        let old = outline.lines.get(number).ok_or(SaveError::Damaged)?;
        match alignment.lines[number] {
            Some(Match { to, .. }) if to == number || loader.follows_edits() => {
                let is_reworded = description.lines[to].key.digest != old.key.digest;
                saved[to] =
                    Some(SavedSite { items, guessed_from: is_reworded.then_some(old.text) });
            }
            _ => {
                let held = Contents::of(items, loader)?;
                let what = format!("{} is gone{held}", quoted(old.text, "an `.on(..)`"));
                loader.log.change(ChangeKind::Dropped, what)?;
                loader.log.unpaid(held.clean_ups);
            }
        }
    }
    loader.close()?;
    let mut each = description.lines.iter().zip(saved);
    sites.load_each(&mut |site| {
        let (line, saved) = each.next().expect("each site is described");
        let outcome = load_site(line, site, saved, loader);
        loader.nesting.parts = &[];
        outcome
    })
}

fn load_site<'a>(
    line: &Line,
    site: &mut dyn Load,
    saved: Option<SavedSite<'a>>,
    loader: &mut Loader<'a>,
) -> Visited {
    let items = saved.map(|saved| saved.items).unwrap_or_default();
    loader.nesting.parts = line.parts;
    if !loader.follows_edits() {
        return loader.within(items, |loader| site.load(&mut loader.reader()));
    }
    loader.log.at_line(line.line);
    let misfit = loader.attempt(Catch::Misfits, |loader| site.load_whole(items, loader))?;
    let text = line.text;
    match (saved, misfit) {
        (None, Some(_)) => {
            loader.log.remark(ChangeKind::Filled, || format!("`{text}` is new, and starts now"));
        }
        (Some(_), Some(cause)) => {
            let held = Contents::of(items, loader)?;
            let what = || format!("`{text}` starts afresh, as {cause}{held}");
            loader.log.guess(ChangeKind::Restarted, what);
            loader.log.unpaid(held.clean_ups);
        }
        (Some(SavedSite { guessed_from: Some(was), .. }), None) => {
            let what = || format!("{} goes on as `{text}`", quoted(was, "an edited `.on(..)`"));
            loader.log.guess(ChangeKind::Moved, what);
        }
        (_, None) => {}
    }
    Ok(())
}
