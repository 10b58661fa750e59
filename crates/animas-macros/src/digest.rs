//! The hashes that format-2 saves know a line by. Changing them breaks users' saves.

use proc_macro2::TokenTree;
use quote::ToTokens;

use crate::tokens::leaves;

/// FNV-1a of the words, each followed by a space.
pub fn hash(words: impl IntoIterator<Item = String>) -> u64 {
    let bytes = words.into_iter().flat_map(|word| (word + " ").into_bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// A hash of every token but those that rustfmt adds and removes: brackets and separators.
pub fn digest(tokens: impl ToTokens) -> u64 {
    let words = leaves(tokens).into_iter().map(|token| token.to_string());
    hash(words.filter(|word| !matches!(word.as_str(), "," | ";" | "|")))
}

/// The same without the literals.
pub fn skeleton(tokens: impl ToTokens) -> u64 {
    let kept = leaves(tokens).into_iter().filter(|token| !matches!(token, TokenTree::Literal(_)));
    digest(proc_macro2::TokenStream::from_iter(kept))
}

/// The digest of a label, or of a line that the author quotes in a string.
pub fn digest_text(text: &str) -> u64 {
    let text = text.trim().trim_end_matches(';').trim_end_matches(".await");
    match text.parse::<proc_macro2::TokenStream>() {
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
