//! The names that a script's variables are saved under. The macro writes them.
//!
//! | Key | Is |
//! |---|---|
//! | `gold` | the variable `gold`, or what is read of the input, such as `input!().gold` |
//! | `gold^1` | a `gold` that one later `gold` hides |
//! | `gold'` | `gold` as the awaited expression left it |
//! | `for`, `for^1` | the position of the innermost `for` loop, and of the one round that |
//! | `(operand 5f..)` | a value in the middle of an expression, by a hash of its text |

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

/// The name without its count of hiders, if it is hidden.
pub(crate) fn hidden_name(key: &str) -> Option<&str> {
    key.split_once('^').map(|(name, _)| name)
}

/// Whether this is a variable as the awaited expression left it.
pub(crate) fn is_changed(key: &str) -> bool {
    key.ends_with('\'')
}

pub(crate) fn is_loop(key: &str) -> bool {
    hidden_name(key).unwrap_or(key) == "for"
}

fn is_temporary(key: &str) -> bool {
    key.starts_with('(')
}

pub(crate) fn is_input(key: &str) -> bool {
    key.contains("input!")
}

/// How many loops lie between the line and the one whose position this is.
pub(crate) fn loop_depth(key: &str) -> Option<usize> {
    match key.strip_prefix("for")? {
        "" => Some(0),
        hiders => hiders.strip_prefix('^')?.parse().ok(),
    }
}

/// Whether the author has a name for it.
pub(crate) fn is_named(key: &str) -> bool {
    !is_loop(key) && !is_temporary(key)
}

/// Whether it is just the name in a `let`.
pub(crate) fn is_plain_name(key: &str) -> bool {
    is_named(key) && !key.contains(['^', '(', '\''])
}

/// What a message calls it.
pub(crate) fn in_words(key: &str) -> String {
    if is_loop(key) {
        "the position of a `for` loop".into()
    } else if is_temporary(key) {
        "a value in the middle of an expression".into()
    } else {
        format!("the variable `{}`", hidden_name(key).unwrap_or(key))
    }
}

pub(crate) fn ends_name(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// What follows each place where `expression` may read what is saved under `key`.
pub(crate) fn uses<'e>(key: &str, expression: &'e str) -> Vec<&'e str> {
    if is_loop(key) || hidden_name(key).is_some() {
        return Vec::new();
    }
    let places = expression.match_indices(key).filter_map(|(start, _)| {
        let (before, after) = (&expression[..start], &expression[start + key.len()..]);
        let is_field = before.ends_with('.') && !before.ends_with("..");
        let mut neighbours = before.chars().last().into_iter().chain(after.chars().next());
        (neighbours.all(ends_name) && !is_field).then_some(after)
    });
    let uses = Vec::from_iter(places);
    // The expression need not spell a temporary or a part of the input as its key does.
    if uses.is_empty() && key.contains(ends_name) { vec![""] } else { uses }
}
