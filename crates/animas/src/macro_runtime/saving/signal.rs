//! Saving a `#[signal]`. In format 2 it is its outline, and then the number and the state of each
//! site that has any.

use alloc::format;

use smallvec::SmallVec;

use super::derived::{Load, PartField, Record};
use crate::__private::{Description, Line, Site};
use crate::save::{Contents, Input, Step, Tag, Visited};
use crate::{Archive, ChangeKind, Save, SaveError};

/// A tree of sites, made of pairs.
pub trait EachSite {
    fn record_each(&self, record: &mut dyn FnMut(&dyn Record) -> Visited) -> Visited;
    fn load_each(&mut self, load: &mut dyn FnMut(&mut dyn Load) -> Visited) -> Visited;
}

impl EachSite for () {
    fn record_each(&self, _: &mut dyn FnMut(&dyn Record) -> Visited) -> Visited {
        Ok(())
    }

    fn load_each(&mut self, _: &mut dyn FnMut(&mut dyn Load) -> Visited) -> Visited {
        Ok(())
    }
}

impl<S: Save> EachSite for Site<S> {
    fn record_each(&self, record: &mut dyn FnMut(&dyn Record) -> Visited) -> Visited {
        record(&PartField(self))
    }

    fn load_each(&mut self, load: &mut dyn FnMut(&mut dyn Load) -> Visited) -> Visited {
        load(&mut PartField(self))
    }
}

impl<A: EachSite, B: EachSite> EachSite for (A, B) {
    fn record_each(&self, record: &mut dyn FnMut(&dyn Record) -> Visited) -> Visited {
        self.0.record_each(record)?;
        self.1.record_each(record)
    }

    fn load_each(&mut self, load: &mut dyn FnMut(&mut dyn Load) -> Visited) -> Visited {
        self.0.load_each(load)?;
        self.1.load_each(load)
    }
}

pub fn record_signal(
    description: &'static Description,
    sites: &dyn EachSite,
    archive: &mut Archive<'_>,
) -> Visited {
    archive.outlined(Tag::Signal, description, &mut |archive| {
        let mut numbers = 0..;
        sites.record_each(&mut |site| {
            let before = archive.output().items.len();
            archive.write_number(numbers.next().unwrap_or_default());
            let empty = archive.output().items.len() + 2;
            archive.grouped(|archive| site.record(archive))?;
            if archive.output().items.len() == empty {
                archive.output().items.truncate(before);
            }
            Ok(())
        })
    })
}

pub fn load_signal(
    description: &'static Description,
    sites: &mut dyn EachSite,
    archive: &mut Archive<'_>,
) -> Visited {
    let Description { name, file, line, .. } = *description;
    let outline = archive.reader().outline_ahead(Tag::Signal)?;
    archive.at(Step { name, is_field: false, file, line }, |archive| match outline {
        Some(outline) if outline.is_of(description) => load_sites(description, sites, archive),
        // One with no state can be added anywhere, as a `map` can.
        _ => {
            let stateless = archive.attempt(false, |archive| {
                sites.load_each(&mut |site| site.load_whole(Input::default(), archive))
            })?;
            let wanted = || {
                format!("the signal `{name}`, which `#[signal(was = \"..\")]` can give an old name")
            };
            stateless.map_err(|_| archive.reader().unexpected(&wanted()))
        }
    })
}

fn load_sites(
    description: &'static Description,
    sites: &mut dyn EachSite,
    archive: &mut Archive<'_>,
) -> Visited {
    let reader = archive.reader();
    let alignment = reader.open_outlined(description)?;
    let mut saved: SmallVec<[Option<Input<'_>>; 8]> =
        SmallVec::from_elem(None, description.lines.len());
    while reader.input.peek()? != Tag::End {
        let number: usize = reader.own()?;
        let items = reader.group()?;
        match *alignment.lines.get(number).ok_or(SaveError::Damaged)? {
            Some(now) if now == number || reader.patching => saved[now] = Some(items),
            _ => {
                let held = Contents::of(items, reader)?;
                reader.change(ChangeKind::Dropped, || format!("an `.on(..)` is gone{held}"))?;
            }
        }
    }
    reader.close()?;
    let mut each = description.lines.iter().zip(saved);
    sites.load_each(&mut |site| {
        let (line, items) = each.next().expect("each site is described");
        load_site(line, site, items, archive)
    })
}

fn load_site<'a>(
    line: &Line,
    site: &mut dyn Load,
    items: Option<Input<'a>>,
    archive: &mut Archive<'a>,
) -> Visited {
    if !archive.reader().patching {
        return archive.within(items.unwrap_or_default(), |archive| site.load(archive));
    }
    archive.reader().at_line(line.line);
    let Err(cause) =
        archive.attempt(false, |archive| site.load_whole(items.unwrap_or_default(), archive))?
    else {
        return Ok(());
    };
    let text = line.text;
    match items {
        Some(items) => {
            let held = Contents::of(items, archive.reader())?;
            let what = || format!("`{text}` starts afresh, as {cause}{held}");
            archive.reader().change(ChangeKind::Restarted, what)
        }
        None => archive
            .reader()
            .change(ChangeKind::Filled, || format!("`{text}` is new, and starts now")),
    }
}
