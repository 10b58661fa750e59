//! The text of one release's frozen saves.
//!
//! After the header, each save is one line: the number of its tick, and its bytes in Base64. The
//! last line is `end`. Blank lines do not count, nor does anything after a `#`.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

const HEADER: &str = "animas frozen saves";
const VERSION: &str = "1";
const END: &str = "end";

/// A save, and when it was made.
pub(super) struct Frozen {
    pub tick: usize,
    pub bytes: Vec<u8>,
}

/// What is wrong with a file, and on which line.
pub(super) type Fault = (usize, String);

/// The file for these saves, each under comments that say which awaits it is there for.
pub(super) fn write(saves: &[(Frozen, Vec<String>)]) -> String {
    let mut text = format!("{HEADER} {VERSION}\n");
    for (Frozen { tick, bytes }, awaits) in saves {
        text.push('\n');
        for line in awaits.iter().flat_map(|name| name.lines()) {
            _ = writeln!(text, "# {line}");
        }
        _ = writeln!(text, "{tick} {}", BASE64_STANDARD.encode(bytes));
    }
    format!("{text}\n{END}\n")
}

/// Each save in `text`, with the number of its line.
pub(super) fn read(text: &str) -> Result<Vec<(usize, Frozen)>, Fault> {
    let mut lines = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()))
        .filter(|(_, line)| !line.is_empty());
    let (first, header) = lines.next().unwrap_or((1, ""));
    match header.strip_prefix(HEADER).map(str::trim) {
        Some(VERSION) => {}
        Some(other) => {
            return Err((
                first,
                format!("it has version {other}, and this release reads {VERSION}"),
            ));
        }
        None => return Err((first, format!("it does not start with `{HEADER} {VERSION}`"))),
    }
    let mut lines = Vec::from_iter(lines);
    let (last, end) = lines.pop().unwrap_or((first, ""));
    if end != END {
        return Err((last, format!("it is cut short: its last line is not `{END}`")));
    }
    let numbered = |(number, line)| match read_save(line) {
        Ok(save) => Ok((number, save)),
        Err(cause) => Err((number, cause)),
    };
    lines.into_iter().map(numbered).collect()
}

fn read_save(line: &str) -> Result<Frozen, String> {
    let misshapen = || "expected a tick's number and then a save".to_owned();
    let (tick, bytes) = line.split_once(char::is_whitespace).ok_or_else(misshapen)?;
    let tick = tick.parse().map_err(|_| misshapen())?;
    let bytes = BASE64_STANDARD.decode(bytes.trim_start());
    Ok(Frozen { tick, bytes: bytes.map_err(|error| format!("the save is damaged: {error}"))? })
}
