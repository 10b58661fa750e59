//! Loading a `#[signal]`: finds each site again.

use alloc::format;

use smallvec::SmallVec;

use super::log::{Catch, Step};
use crate::kernel::description::{Description, Line};
use crate::save::encoding::{Bytes, Tag};
use crate::save::erased::{EachSite, Load};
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
        if outline.is_some_and(|outline| outline.is_of(description)) {
            return load_sites(description, sites, loader);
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

fn load_sites(
    description: &'static Description,
    sites: &mut dyn EachSite,
    loader: &mut Loader<'_>,
) -> Visited {
    let alignment = loader.open_outlined(description)?;
    let mut saved: SmallVec<[Option<Bytes<'_>>; 8]> =
        SmallVec::from_elem(None, description.lines.len());
    while loader.input.peek()? != Tag::End {
        let number: usize = loader.own()?;
        let items = loader.group()?;
        match *alignment.lines.get(number).ok_or(SaveError::Damaged)? {
            Some(now) if now == number || loader.follows_edits() => saved[now] = Some(items),
            _ => {
                let held = Contents::of(items, loader)?;
                loader.log.change(ChangeKind::Dropped, format!("an `.on(..)` is gone{held}"))?;
            }
        }
    }
    loader.close()?;
    let mut each = description.lines.iter().zip(saved);
    sites.load_each(&mut |site| {
        let (line, items) = each.next().expect("each site is described");
        load_site(line, site, items, loader)
    })
}

fn load_site<'a>(
    line: &Line,
    site: &mut dyn Load,
    saved: Option<Bytes<'a>>,
    loader: &mut Loader<'a>,
) -> Visited {
    let items = saved.unwrap_or_default();
    if !loader.follows_edits() {
        return loader.within(items, |loader| site.load(&mut loader.reader()));
    }
    loader.log.at_line(line.line);
    let Some(cause) = loader.attempt(Catch::Misfits, |loader| site.load_whole(items, loader))?
    else {
        return Ok(());
    };
    let text = line.text;
    if saved.is_none() {
        return loader.log.change(ChangeKind::Filled, format!("`{text}` is new, and starts now"));
    }
    let held = Contents::of(items, loader)?;
    loader.log.change(ChangeKind::Restarted, format!("`{text}` starts afresh, as {cause}{held}"))
}
