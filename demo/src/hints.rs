//! Words for messages about users' files.

/// A word from a file, safe and short enough to put in a message.
pub fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}

/// The one of `names` that `word` looks like a slip of the fingers for.
pub fn misspelt<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = nearest(word, names);
    let most = (name.len() + 1) / 3;
    (word.len() <= name.len() + most && (1..=most).contains(&strsim::osa_distance(word, name)))
        .then_some(name)
}

/// The one of `names` that `word` is most like.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> &'a str {
    let word: String = word.chars().take(40).collect();
    names.into_iter().min_by_key(|name| strsim::osa_distance(&word, name)).unwrap_or_default()
}
