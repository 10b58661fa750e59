//! From the bytes of a file to its text, and from text to its words.

/// Text from UTF-8 or, with a byte-order mark, UTF-16. Other bytes become `U+FFFD`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(rest.as_chunks().0.iter().copied().map(unit)))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into(),
    }
}

/// The lines of a text format that say something, as lower-case words, each with its number.
pub fn words(text: &str) -> impl Iterator<Item = (usize, Vec<String>)> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')).zip(1..);
    let is_gap =
        |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}' | '\u{200b}' | '\u{1a}');
    lines.filter_map(move |(line, number)| {
        let words: Vec<String> = line
            .split('#')
            .next()?
            .split(is_gap)
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect();
        (!words.is_empty()).then_some((number, words))
    })
}
