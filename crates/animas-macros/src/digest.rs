//! The hashes that saves know a line by. Changing them breaks users' saves.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::tokens::leaves;

/// FNV-1a of the words, each followed by a space.
pub fn hash(words: impl IntoIterator<Item = String>) -> u64 {
    let bytes = words.into_iter().flat_map(|word| (word + " ").into_bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// Every token but those that rustfmt adds and removes: brackets and separators.
fn words(tokens: impl ToTokens) -> Vec<String> {
    let words = leaves(tokens).into_iter().map(|token| token.to_string());
    words.filter(|word| !matches!(word.as_str(), "," | ";" | "|")).collect()
}

/// A hash of the [`words`].
pub fn digest(tokens: impl ToTokens) -> u64 {
    hash(words(tokens))
}

/// The [`words`] without the numbers.
fn form_words(tokens: &TokenStream) -> Vec<String> {
    let mut form = words(tokens);
    form.retain(|word| word != "-" && !word.starts_with(|c: char| c.is_ascii_digit()));
    form
}

/// A digest that leaves out the numbers.
pub fn form(tokens: &TokenStream) -> u64 {
    hash(form_words(tokens))
}

/// A digest of what stands before the first bracket, which is mostly the function that is called.
pub fn callee(tokens: &TokenStream) -> u64 {
    let is_bracket = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() != Delimiter::None);
    skeleton(TokenStream::from_iter(
        tokens.clone().into_iter().take_while(|token| !is_bracket(token)),
    ))
}

/// An `animas::__private::Key` for the text of a `line`.
pub fn key(line: &TokenStream, context: u64, loops: u64, label: u64, callee: u64) -> TokenStream {
    let mut sorted = form_words(line);
    sorted.sort();
    let hashes =
        [digest(line), form(line), skeleton(line), hash(sorted), context, loops, label, callee];
    quote!(::animas::__private::Key::of([#(#hashes),*]))
}

/// The digests of `line` where some of the `renamed` variables have one of their earlier names.
pub fn former_digests(line: &TokenStream, renamed: &[(String, &[String])]) -> Vec<u64> {
    const MOST: usize = 256;
    let mut spellings = vec![words(line)];
    for (name, earlier) in renamed {
        let respell = |words: &Vec<String>, old: &str| {
            let respelt = Vec::from_iter(words.iter().map(|word| rename(word, name, old)));
            (respelt != *words).then_some(respelt)
        };
        let more =
            earlier.iter().flat_map(|old| spellings.iter().filter_map(|words| respell(words, old)));
        let more = Vec::from_iter(more.take(MOST.saturating_sub(spellings.len())));
        spellings.extend(more);
    }
    spellings.into_iter().skip(1).map(hash).collect()
}

/// `word` with `old` for the variable `name`, which a format string may hold too.
fn rename(word: &str, name: &str, old: &str) -> String {
    if word == name {
        return old.into();
    }
    let whole = word.replace(&format!("{{{name}}}"), &format!("{{{old}}}"));
    whole.replace(&format!("{{{name}:"), &format!("{{{old}:"))
}

/// A digest that leaves out the literals.
pub fn skeleton(tokens: impl ToTokens) -> u64 {
    let kept = leaves(tokens).into_iter().filter(|token| !matches!(token, TokenTree::Literal(_)));
    digest(TokenStream::from_iter(kept))
}

/// The digest of a label, or of a line that the author quotes in a string.
pub fn digest_text(text: &str) -> u64 {
    let text = text.trim().trim_end_matches(';').trim_end_matches(".await");
    match text.parse::<TokenStream>() {
        Ok(tokens) => digest(tokens),
        Err(_) => hash([text.to_owned()]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_counts_literals_but_not_formatting() {
        let line = digest_text("say(\"Hi\", |x| x + 1)");
        assert_eq!(digest_text("say(\n\"Hi\",\n|x| { x + 1 },\n).await;"), line);
        assert_ne!(digest_text("say(\"Hi!\", |x| x + 1)"), line);
        assert_ne!(digest_text("say(\"Hi\", |x| x + 2)"), line);
    }
}
