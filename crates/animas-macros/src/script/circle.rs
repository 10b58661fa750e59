//! Finds scripts that await each other, for which the compiler has a dozen errors and no remedy.
//!
//! A macro sees one function, so each script leaves a record for the later ones. The records only raise
//! the suspicion, and the source file confirms it. In any doubt, the compiler is left to judge.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Error, Expr, Item, ItemFn, Result};

use super::check::Written;
use crate::digest::digest;

struct Record {
    /// A digest of its body.
    body: u64,
    /// The text of each awaited expression that can be reached.
    awaited: Vec<String>,
}

type Records = BTreeMap<String, Record>;

/// The scripts that have been expanded, by file and name.
static EXPANDED: Mutex<BTreeMap<PathBuf, Records>> = Mutex::new(BTreeMap::new());

/// Refuses `function` if one of its `awaits` closes a circle.
pub fn check(function: &ItemFn, awaits: &[&Written]) -> Result<()> {
    let span = proc_macro::is_available().then(|| function.sig.ident.span().unwrap());
    let Some(file) = span.and_then(|span| span.local_file()) else { return Ok(()) };
    let name = function.sig.ident.to_string();
    let mut expanded = EXPANDED.lock().unwrap_or_else(PoisonError::into_inner);
    let records = expanded.entry(file.clone()).or_default();
    let awaited = awaits.iter().map(|wait| wait.text.clone()).collect();
    records.insert(name.clone(), Record { body: digest(&function.block), awaited });

    let mut tried = vec![name.as_str()];
    for wait in awaits {
        let Some(circle) = way_to(&name, &wait.text, records, &mut tried) else { continue };
        if circle.len() > 1 && share_a_module(&circle, records, &file) {
            let message = format!(
                "`{name}` awaits `{}`, so its state would hold itself; let each script end with the next \
                 phase and choose in a `loop`, or box this call with `.boxed()`",
                Vec::from_iter(circle.into_iter().rev()).join("`, which awaits `")
            );
            records.remove(&name);
            return Err(Error::new(wait.span, message));
        }
    }
    Ok(())
}

/// The scripts through which awaiting `text` comes to await `goal`, from `goal` back.
fn way_to<'r>(
    goal: &str,
    text: &str,
    records: &'r Records,
    tried: &mut Vec<&'r str>,
) -> Option<Vec<&'r str>> {
    let (callee, record) = records.get_key_value(text.split_once('(')?.0)?;
    let mut way = if callee == goal {
        Vec::new()
    } else if tried.contains(&callee.as_str()) {
        return None;
    } else {
        tried.push(callee);
        record.awaited.iter().find_map(|next| way_to(goal, next, records, tried))?
    };
    way.push(callee);
    matches!(syn::parse_str(text), Ok(Expr::Call(call)) if matches!(*call.func, Expr::Path(_)))
        .then_some(way)
}

/// Whether one module of `file` holds all of `circle`, so that each name surely means that script.
fn share_a_module(circle: &[&str], records: &Records, file: &Path) -> bool {
    let is_recorded = |function: &ItemFn, name: &str| {
        function.sig.ident == name
            && digest(&function.block) == records[name].body
            && !function.attrs.iter().any(|attribute| attribute.path().is_ident("cfg"))
            && !may_hide(function.sig.inputs.to_token_stream(), circle)
            && !may_hide(function.block.to_token_stream(), circle)
    };
    let source = std::fs::read_to_string(file).ok().and_then(|text| syn::parse_file(&text).ok());
    let mut modules = Vec::from_iter(source.iter().map(|source| &source.items));
    while let Some(items) = modules.pop() {
        let has = |name: &&str| {
            items.iter().any(|item| matches!(item, Item::Fn(f) if is_recorded(f, name)))
        };
        if circle.iter().all(has) {
            return true;
        }
        modules.extend(items.iter().filter_map(|item| match item {
            Item::Mod(module) => Some(&module.content.as_ref()?.1),
            _ => None,
        }));
    }
    false
}

/// Whether `tokens` might give one of `names` another meaning: they declare an item, or name it without a call.
fn may_hide(tokens: TokenStream, names: &[&str]) -> bool {
    let tokens = Vec::from_iter(tokens);
    let is_called = |at: usize| matches!(tokens.get(at + 1), Some(TokenTree::Group(next)) if next.delimiter() == Delimiter::Parenthesis);
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Group(group) => may_hide(group.stream(), names),
        TokenTree::Ident(word) if word == "fn" || word == "use" => true,
        TokenTree::Ident(word) => names.iter().any(|name| word == name) && !is_called(at),
        _ => false,
    })
}
