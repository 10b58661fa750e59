//! The items of a signal's closure. A receiver is built outside the closure, but may name them.

use quote::ToTokens;
use syn::{Block, Error, Ident, Item, Result, Stmt};

use crate::syntax::{as_macro_rules, can_repeat};
use crate::tokens::find_ident;

/// Takes out the items of the closure's own scope. A `macro_rules!` may read the variables above
/// it, so it also stays put.
pub fn take_nameable(body: &mut Block) -> Vec<Item> {
    let mut items = Vec::new();
    body.stmts.retain_mut(|statement| {
        let Stmt::Item(item) = statement else { return true };
        items.push(item.clone());
        let Item::Macro(rules) = item else { return false };
        rules.attrs.push(syn::parse_quote!(#[allow(unused_macros)]));
        true
    });
    items
}

fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Mod(item) => Some(&item.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => as_macro_rules(item).map(|(name, _)| name),
    }
}

/// Of the items in each of the `scopes` round a receiver, those that it needs a copy of.
pub fn needed_by(receiver: impl ToTokens, scopes: &[Vec<Item>]) -> Result<Vec<Vec<Item>>> {
    let mut named = receiver.into_token_stream();
    let mut needed: Vec<Vec<bool>> = scopes.iter().map(|scope| vec![false; scope.len()]).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (item, is_needed) in scopes.iter().flatten().zip(needed.iter_mut().flatten()) {
            let mention = name_of(item).and_then(|name| find_ident(&named, |word| word == name));
            if *is_needed || (mention.is_none() && !matches!(item, Item::Use(_))) {
                continue;
            }
            if let Some(mention) = mention.filter(|_| !can_repeat(item)) {
                let message = format!(
                    "this signal function is built once, outside the block that declares `{mention}`; \
                     move that to the top of the closure"
                );
                return Err(Error::new(mention.span(), message));
            }
            item.to_tokens(&mut named);
            *is_needed = true;
            changed = true;
        }
    }
    let chosen = |(scope, needed): (&Vec<Item>, Vec<bool>)| {
        scope
            .iter()
            .zip(needed)
            .filter(|(_, is_needed)| *is_needed)
            .map(|(item, _)| item.clone())
            .collect()
    };
    Ok(scopes
        .iter()
        .zip(needed)
        .map(chosen)
        .filter(|scope: &Vec<Item>| !scope.is_empty())
        .collect())
}
