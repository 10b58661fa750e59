//! Saving a struct that derives `Save`: its name, and each field under its own.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::save::{Fields, Input, Step, Visited};
use crate::{Archive, ChangeKind, Save, SaveData, SaveError, Shape};

pub struct Struct {
    pub name: &'static str,
    pub file: &'static str,
    pub line: u32,
    pub was: &'static [&'static str],
    pub members: &'static [Member],
}

pub struct Member {
    /// Its name, or its number in a tuple struct.
    pub key: &'static str,
    pub line: u32,
    pub was: &'static [&'static str],
    pub restart: bool,
}

pub const fn shape_of_type(name: &str) -> Shape {
    Shape::part(name)
}

pub fn record_value<T: SaveData>(value: &T, archive: &mut Archive<'_>) -> Visited {
    archive.write(value)
}

/// A reference to a field that goes through serde.
pub struct DataField<T>(pub T);
/// A reference to a field that is a signal function, or to a signal's site.
pub struct PartField<T>(pub T);

pub trait Record {
    fn record(&self, archive: &mut Archive<'_>) -> Visited;
}

pub trait Load {
    fn load(&mut self, archive: &mut Archive<'_>) -> Visited;
    /// Loads it from all of `items`, or else leaves it as it was.
    fn load_whole<'a>(&mut self, items: Input<'a>, archive: &mut Archive<'a>) -> Visited;
}

impl<T: SaveData> Record for DataField<&T> {
    fn record(&self, archive: &mut Archive<'_>) -> Visited {
        archive.write(self.0)
    }
}

impl<T: SaveData> Load for DataField<&mut T> {
    fn load(&mut self, archive: &mut Archive<'_>) -> Visited {
        archive.data(self.0)
    }

    fn load_whole<'a>(&mut self, items: Input<'a>, archive: &mut Archive<'a>) -> Visited {
        archive.within(items, Archive::read).map(|value| *self.0 = value)
    }
}

impl<S: Save> Record for PartField<&S> {
    fn record(&self, archive: &mut Archive<'_>) -> Visited {
        archive.record(self.0)
    }
}

impl<S: Save> Load for PartField<&mut S> {
    fn load(&mut self, archive: &mut Archive<'_>) -> Visited {
        archive.load(self.0)
    }

    fn load_whole<'a>(&mut self, items: Input<'a>, archive: &mut Archive<'a>) -> Visited {
        let mut copy = self.0.clone();
        archive.within(items, |archive| archive.load(&mut copy))?;
        *self.0 = copy;
        Ok(())
    }
}

pub fn record_struct(
    layout: &Struct,
    fields: &[&dyn Record],
    archive: &mut Archive<'_>,
) -> Visited {
    archive.node(layout.name, |archive| {
        let mut members = layout.members.iter().zip(fields);
        members.try_for_each(|(member, field)| {
            archive.keyed(member.key, |archive| archive.grouped(|archive| field.record(archive)))
        })
    })
}

pub fn load_struct(
    layout: &Struct,
    fields: &mut [&mut dyn Load],
    archive: &mut Archive<'_>,
) -> Visited {
    if archive.is_first_format() {
        return fields.iter_mut().try_for_each(|field| field.load(archive));
    }
    let Struct { name, file, line, was, members } = *layout;
    archive.at(Step { name, is_field: false, file, line }, |archive| {
        let reader = archive.reader();
        if !reader.open_part(|saved| saved == name || was.contains(&saved))? {
            return Err(reader.unexpected(&format!(
                "`{name}`, which `#[save(was = \"..\")]` can give an old name"
            )));
        }
        let mut saved = reader.fields()?;
        reader.close()?;
        let items = find_members(members, &mut saved, archive)?;
        for ((member, field), item) in members.iter().zip(fields).zip(items) {
            let step = Step { name: member.key, is_field: true, file, line: member.line };
            archive.at(step, |archive| load_member(member, *field, item, archive))?;
        }
        let mut dropped = saved.left();
        dropped.try_for_each(|key| {
            archive
                .reader()
                .change(ChangeKind::Dropped, || format!("the field `{key}` is left out"))
        })
    })
}

/// Each member's saved item. One that is missing while another is left over may have been renamed.
fn find_members<'a>(
    members: &[Member],
    saved: &mut Fields<'a>,
    archive: &mut Archive<'a>,
) -> Result<Vec<Option<Input<'a>>>, SaveError> {
    let is_tuple = members.first().is_some_and(|first| first.key == "0");
    if is_tuple && saved.names().count() != members.len() {
        let remedy = "a save knows them only by their order, so give the struct's fields names from the start";
        return Err(archive
            .reader()
            .misfit_with(|| "it has another number of fields".into(), remedy));
    }
    let mut find =
        |member: &Member| [member.key].iter().chain(member.was).find_map(|key| saved.take(key));
    let items = Vec::from_iter(members.iter().map(&mut find));
    let missing =
        members.iter().zip(&items).find(|(member, item)| item.is_none() && !member.restart);
    if let (Some((member, _)), Some(left)) = (missing, saved.left().next()) {
        let remedy = format!(
            "if it was renamed, mark it `#[save(was = \"{left}\")]`, and otherwise `#[save(restart)]`"
        );
        archive.reader().at_line(member.line);
        let cause = || format!("the field `{}` is not in the save, which has `{left}`", member.key);
        return Err(archive.reader().misfit_with(cause, &remedy));
    }
    Ok(items)
}

fn load_member<'a>(
    member: &Member,
    field: &mut dyn Load,
    item: Option<Input<'a>>,
    archive: &mut Archive<'a>,
) -> Visited {
    let Some(item) = item else {
        return archive.reader().change(ChangeKind::Filled, || "it is new, and starts now".into());
    };
    let items = archive.within(item, |archive| archive.reader().group())?;
    if !(member.restart && archive.reader().patching) {
        return archive.within(items, |archive| field.load(archive));
    }
    let outcome: Result<(), String> =
        archive.attempt(true, |archive| field.load_whole(items, archive))?;
    outcome.or_else(|cause| {
        archive.reader().change(ChangeKind::Restarted, || format!("it starts afresh, as {cause}"))
    })
}
