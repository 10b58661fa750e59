//! A script's source: coloured, fitted to a box, and with its active line lit.

use std::ops::{Range, RangeInclusive};

use animas::Active;

use super::sheet::Sheet;
use crate::draw::canvas::{Colour, GOLD, WHITE};
use crate::draw::font::{Font, SOURCE_FONTS};

const PLAIN: Colour = 0xd5daf0;
const KEYWORD: Colour = 0xd59bff;
const TYPE: Colour = 0x7fdcff;
const LITERAL: Colour = 0xffb38a;
const COMMENT: Colour = 0x8fc98a;
const LINE_NUMBER: Colour = 0x6a7198;
const LIT: Colour = 0x5c4312;
const KEYWORDS: [&str; 17] = [
    "as", "break", "const", "continue", "else", "false", "fn", "for", "if", "in", "let", "loop",
    "match", "move", "mut", "return", "while",
];
/// The columns that a line's number takes, with the gap after it.
const GUTTER: usize = 5;
/// How much further in the rest of a wrapped line starts.
const HANG: usize = 4;

/// A letter and its colour.
type Inked = (char, Colour);

/// One row on the screen: a line of the source, or part of one.
struct Row<'a> {
    number: u32,
    /// Whether it starts its line.
    is_first: bool,
    indent: usize,
    letters: &'a [Inked],
}

/// Draws the whole of `script` in the largest type that fits. One too long for any scrolls.
/// Gives the y below its last line.
pub(super) fn source(
    sheet: &mut Sheet<'_>,
    x: Range<usize>,
    y: Range<usize>,
    script: &Active,
) -> usize {
    let lines = lines(script);
    let (font, rows) = fitted(&lines, x.len(), y.len());
    let room = y.len() / font.height;
    let lit = lit_lines(&lines, script);
    let first_lit = rows.iter().position(|row| lit.contains(&row.number)).unwrap_or(0);
    let hidden = first_lit.saturating_sub(room / 2).min(rows.len().saturating_sub(room));
    let end = y.start + rows.len().min(room) * font.height;
    for (row, top) in rows[hidden..].iter().take(room).zip(y.step_by(font.height)) {
        let is_lit = lit.contains(&row.number);
        if is_lit {
            sheet.fill(x.clone(), top..top + font.height, LIT);
            sheet.fill(x.start..x.start + 3, top..top + font.height, GOLD);
        }
        if row.is_first {
            let colour = if is_lit { GOLD } else { LINE_NUMBER };
            sheet.text((x.start, top), font, colour, &format!("{:>4}", row.number));
        }
        for (&(letter, colour), column) in row.letters.iter().zip(GUTTER + row.indent..) {
            let colour = if is_lit && colour == PLAIN { WHITE } else { colour };
            sheet.letter((x.start + column * font.width, top), font, colour, letter);
        }
    }
    end
}

/// The script's lines with their numbers, less the indentation that they all share.
fn lines(script: &Active) -> Vec<(u32, Vec<Inked>)> {
    let Some((body, first)) = script.source() else {
        return vec![(script.line, coloured(script.awaiting))];
    };
    let body = format!("fn {}(..) {}", script.script, body.replace('\t', "    "));
    let inner = body.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = inner.map(|line| line.len() - line.trim_start_matches(' ').len()).min();
    let margin = " ".repeat(shared.unwrap_or(0));
    let lines = body.lines().map(|line| line.strip_prefix(&margin).unwrap_or(line).trim_end());
    (first..).zip(lines.map(coloured)).collect()
}

/// The line of the `.await`, and those before it that the awaited expression takes up.
fn lit_lines(lines: &[(u32, Vec<Inked>)], script: &Active) -> RangeInclusive<u32> {
    // Spaces and commas are what a formatter adds in breaking a line.
    let matters = |letter: &char| !letter.is_whitespace() && *letter != ',';
    let awaited = String::from_iter(script.awaiting.chars().filter(matters)) + ".await";
    let mut text = String::new();
    for (number, letters) in lines.iter().rev().filter(|(number, _)| *number <= script.line) {
        let code = letters.iter().filter(|(_, colour)| *colour != COMMENT);
        text.insert_str(0, &String::from_iter(code.map(|(letter, _)| *letter).filter(matters)));
        if text.contains(&awaited) {
            return *number..=script.line;
        }
    }
    script.line..=script.line
}

/// The largest font in which all `lines` fit with few of them wrapped, or failing that, at all.
fn fitted(
    lines: &[(u32, Vec<Inked>)],
    width: usize,
    height: usize,
) -> (&'static Font, Vec<Row<'_>>) {
    let layout = |font: &'static Font| (font, wrapped(lines, width / font.width - GUTTER - 1));
    let fitting = |fonts: &'static [Font]| {
        fonts.iter().map(layout).filter(|(font, rows)| rows.len() * font.height <= height)
    };
    let is_tidy = |(_, rows): &(_, Vec<_>)| rows.len() <= lines.len() + lines.len() / 6 + 1;
    let tidy = fitting(&SOURCE_FONTS[..3]).find(is_tidy);
    let smallest = || layout(&SOURCE_FONTS[SOURCE_FONTS.len() - 1]);
    tidy.or_else(|| fitting(&SOURCE_FONTS[2..]).next()).unwrap_or_else(smallest)
}

fn wrapped(lines: &[(u32, Vec<Inked>)], columns: usize) -> Vec<Row<'_>> {
    let is_space = |(letter, _): &Inked| *letter == ' ';
    let mut rows = Vec::new();
    for (number, line) in lines {
        let spaces = line.iter().take_while(|letter| is_space(letter)).count();
        let margin = spaces.min(columns / 2);
        let mut rest = &line[spaces..];
        let mut is_first = true;
        while is_first || !rest.is_empty() {
            let indent = if is_first { margin } else { margin + HANG };
            let room = columns - indent;
            let end = match rest.get(..=room) {
                Some(too_long) => too_long.iter().rposition(is_space).map_or(room, |gap| gap + 1),
                None => rest.len(),
            };
            rows.push(Row { number: *number, is_first, indent, letters: &rest[..end] });
            rest = &rest[end..];
            is_first = false;
        }
    }
    rows
}

fn coloured(line: &str) -> Vec<Inked> {
    let mut letters = Vec::with_capacity(line.len());
    let mut rest = line;
    while !rest.is_empty() {
        let (length, colour) = token(rest);
        letters.extend(rest[..length].chars().map(|letter| (letter, colour)));
        rest = &rest[length..];
    }
    letters
}

/// The length and the colour of what `text` starts with.
fn token(text: &str) -> (usize, Colour) {
    let length = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let word = &text[..length.unwrap_or(text.len())];
    match text.chars().next() {
        _ if text.starts_with("//") => (text.len(), COMMENT),
        _ if text.starts_with("#[") => (text.find(']').map_or(text.len(), |end| end + 1), GOLD),
        Some('"') => (text[1..].find('"').map_or(text.len(), |end| end + 2), LITERAL),
        Some(mark) if word.is_empty() => (mark.len_utf8(), PLAIN),
        _ if word == "await" => (word.len(), GOLD),
        _ if KEYWORDS.contains(&word) || word == "true" => (word.len(), KEYWORD),
        Some(first) if first.is_ascii_digit() => (word.len(), LITERAL),
        Some(first) if first.is_uppercase() => (word.len(), TYPE),
        _ => (word.len(), PLAIN),
    }
}

#[cfg(test)]
mod tests {
    use animas::prelude::*;

    use super::*;

    #[rustfmt::skip]
    mod oddly_indented {
        use super::*;

              #[script]
              pub fn nap() -> impl Task<In = (), Yield = (), Result = ()> {
                // Zzz.
                wait(
                  secs(1.0), // A nap.
                ).await;
              }
    }

    fn text(letters: &[Inked]) -> String {
        letters.iter().map(|(letter, _)| letter).collect()
    }

    #[test]
    fn a_script_is_listed_whole_and_its_await_lit_however_it_is_laid_out() {
        let script = oddly_indented::nap().watch(Tick::FIRST, ()).1.active[0];
        let lines = lines(&script);
        let listed = Vec::from_iter(lines.iter().map(|(_, letters)| text(letters)));
        let body = ["  // Zzz.", "  wait(", "    secs(1.0), // A nap.", "  ).await;"];
        assert_eq!(listed, [&["fn nap(..) {"][..], &body, &["}"]].concat());
        assert_eq!(lit_lines(&lines, &script), lines[2].0..=lines[4].0);
    }

    #[test]
    fn wrapping_loses_no_letter_and_keeps_to_the_width() {
        for line in ["", "    é, ".repeat(30).trim_end(), &"x".repeat(200), &(" ".repeat(90) + "y")]
        {
            let lines = [(1, coloured(line))];
            let rows = wrapped(&lines, 40);
            assert!(
                rows.iter()
                    .all(|row| row.indent + text(row.letters).trim_end().chars().count() <= 40)
            );
            assert_eq!(
                String::from_iter(rows.iter().map(|row| text(row.letters))),
                line.trim_start()
            );
        }
    }
}
