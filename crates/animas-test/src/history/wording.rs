//! The words for awaits and events. Stories quote them, so they are part of that format.

use std::any::Any;
use std::fmt::Debug;

use animas::__journal::{Purpose, on_channel};

use super::Emission;
use crate::cell::on_one_line;

impl Emission {
    /// What marks an event of this kind.
    pub fn mark(&self) -> &'static str {
        match self.sent.purpose {
            Purpose::Emit => "!",
            Purpose::CleanUp => "! clean-up",
            Purpose::Request => "? request",
            Purpose::Reply => "= reply",
        }
    }

    /// The name of its type, without the paths, which change when code is moved.
    pub fn kind(&self) -> String {
        without_paths(self.sent.type_name)
    }

    /// Whether `line`, the await that sent it, says all that its [text](Self::text) would.
    pub fn is_spelt_out_by(&self, line: &str) -> bool {
        let call = match self.sent.purpose {
            Purpose::Emit => "emit(",
            Purpose::Request => "request(",
            Purpose::CleanUp | Purpose::Reply => return false,
        };
        let line = without_paths(line);
        let Some(argument) = line.strip_prefix(call) else { return false };
        self.value.as_ref().is_none_or(|value| argument.starts_with(&format!("{value})")))
    }

    /// Its mark, and its value or else its type.
    pub fn text(&self) -> String {
        if self.sent.value.is::<()>() {
            return self.mark().into();
        }
        let name = self.value.as_deref().map_or_else(|| self.kind(), on_one_line);
        format!("{} {name}", self.mark())
    }
}

/// `code` with only the last name of each path, as `Give(Sword)` for `Command::Give(Item::Sword)`.
fn without_paths(code: &str) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || matches!(c, '_' | ':');
    let words = code.split_inclusive(|c| !is_in_path(c));
    words.filter_map(|word| word.rsplit("::").next()).collect()
}

/// The `Debug` text of an event that is an `E`, after the name of its channel if it has one.
pub(super) fn value_as<E: Debug + 'static>(value: &dyn Any) -> Option<String> {
    let plain = value.downcast_ref::<E>().map(|event| format!("{event:?}"));
    plain.or_else(|| on_channel::<E>(value).map(|(channel, event)| format!("{channel}: {event:?}")))
}

/// The `Debug` text of an event that is text, an integer or a flag.
pub(super) fn plain_value(value: &dyn Any) -> Option<String> {
    macro_rules! first_of {
        ($($type:ty),*) => {
            None$(.or_else(|| value_as::<$type>(value)))*
        };
    }
    first_of!(&str, String, char, bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize)
}

/// An awaited expression on one line, with `input::<Ref < World > >()` as `input::<Ref<World>>()`.
/// The macro's own text stays as it is, since snapshot text quotes it.
pub(crate) fn tidy(awaiting: &str) -> String {
    let mut text = String::new();
    let mut open_brackets = 0_usize;
    let mut in_string = false;
    let mut chars = awaiting.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied();
        match c {
            '\\' if in_string => {
                text.push(c);
                text.extend(chars.next());
                continue;
            }
            '"' if in_string || !(text.ends_with('\'') && next == Some('\'')) => in_string ^= true,
            _ if in_string => {}
            '<' if open_brackets > 0 || text.ends_with("::") => open_brackets += 1,
            '>' if open_brackets > 0 && !text.ends_with('-') => {
                open_brackets -= 1;
                chars.next_if_eq(&' ');
            }
            ' ' if open_brackets > 0
                && (text.ends_with('<') || matches!(next, Some('<' | '>'))) =>
            {
                continue;
            }
            _ => {}
        }
        text.push(c);
    }
    on_one_line(&text)
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn type_arguments_close_up_and_nothing_else_does() {
        assert_eq!(
            tidy("input::<Ref < World > >().map(|w| w.x > 1)"),
            "input::<Ref<World>>().map(|w| w.x > 1)"
        );
        assert_eq!(tidy("f::<Pair < A, B >> (a < b)"), "f::<Pair<A, B>>(a < b)");
        let quoted = r#"say('"', "::< a \" ::< b > c")"#;
        assert_eq!(tidy(quoted), quoted);
    }
}
