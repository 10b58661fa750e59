//! Loading a struct that derives `Save`, whose fields go by name.

use alloc::format;
use alloc::vec::Vec;

use super::log::{Catch, Step};
use crate::save::encoding::Bytes;
use crate::save::erased::{Load, Member, Struct};
use crate::save::read::{Contents, Fields, Loader};
use crate::save::{ChangeKind, SaveError, Visited};

pub(crate) fn load(
    layout: &Struct,
    fields: &mut [&mut dyn Load],
    loader: &mut Loader<'_>,
) -> Visited {
    let Struct { name, file, line, was, members } = *layout;
    loader.at(Step { name, is_field: false, file, line }, |loader| {
        if !loader.open_part(|saved| saved == name || was.contains(&saved))? {
            let wanted = format!("`{name}`, which `#[save(was = \"..\")]` can give an old name");
            return Err(loader.unexpected(&wanted));
        }
        let mut saved = loader.fields()?;
        loader.close()?;
        let items = find_members(members, &mut saved, loader)?;
        for ((member, field), item) in members.iter().zip(fields).zip(items) {
            let step = Step { name: member.key, is_field: true, file, line: member.line };
            let outcome = loader.at(step, |loader| load_member(member, *field, item, loader));
            loader.log.go_on_after(outcome)?;
        }
        for (key, item) in saved.left_items() {
            let held = Contents::of(item, loader)?;
            loader
                .log
                .change(ChangeKind::Dropped, format!("the field `{key}` is left out{held}"))?;
            loader.log.unpaid(held.clean_ups);
        }
        Ok(())
    })
}

/// Each member's saved item. One that is missing while another is left over may have been renamed.
fn find_members<'a>(
    members: &[Member],
    saved: &mut Fields<'a>,
    loader: &mut Loader<'a>,
) -> Result<Vec<Option<Bytes<'a>>>, SaveError> {
    let is_tuple = members.first().is_some_and(|first| first.key == "0");
    if is_tuple && saved.names().count() != members.len() {
        let remedy = "a save knows them only by their order, so give the struct's fields names from the start";
        return Err(loader.log.misfit("it has another number of fields".into(), remedy));
    }
    let mut find =
        |member: &Member| [member.key].iter().chain(member.was).find_map(|key| saved.take(key));
    let items = Vec::from_iter(members.iter().map(&mut find));
    let missing =
        members.iter().zip(&items).find(|(member, item)| item.is_none() && !member.restart);
    if let (Some((member, _)), Some(left)) = (missing, saved.left().next()) {
        let cause = format!("the field `{}` is not in the save, which has `{left}`", member.key);
        let remedy = format!(
            "if it was renamed, mark it `#[save(was = \"{left}\")]`, and otherwise `#[save(restart)]`"
        );
        loader.log.at_line(member.line);
        return Err(loader.log.misfit(cause, &remedy));
    }
    Ok(items)
}

fn load_member<'a>(
    member: &Member,
    field: &mut dyn Load,
    item: Option<Bytes<'a>>,
    loader: &mut Loader<'a>,
) -> Visited {
    let Some(item) = item else {
        return loader.log.change(ChangeKind::Filled, "it is new, and starts now".into());
    };
    let items = loader.within(item, Loader::group)?;
    if !member.restart {
        return loader.within(items, |loader| field.load(&mut loader.reader()));
    }
    let Some(cause) = loader.attempt(Catch::Losses, |loader| field.load_whole(items, loader))?
    else {
        return Ok(());
    };
    let held = Contents::of(items, loader)?;
    // Only a script can hold on to a clean-up until the next step, so let that start itself afresh.
    if held.clean_ups > 0 && held.is_one_script {
        loader.scripts.restarts_next = true;
        let is_restarted = loader.succeeds(|loader| field.load_whole(items, loader));
        loader.scripts.restarts_next = false;
        if is_restarted? {
            return Ok(());
        }
    }
    loader.log.change(ChangeKind::Restarted, format!("it starts afresh, as {cause}{held}"))?;
    loader.log.unpaid(held.clean_ups);
    Ok(())
}
