//! Reading and writing users' files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

/// The largest file that the game reads.
pub const MAX_BYTES: u64 = 32 << 20;

/// The whole of a file, if it is no larger than [`MAX_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "the file is larger than the limit of {} MiB",
        MAX_BYTES >> 20
    );
    Ok(bytes)
}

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

/// Replaces the file at `path` in one step, so that a crash leaves the old one whole.
/// The path `-` is standard output.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> io::Result<()> {
        if path == Path::new("-") {
            // A reader such as `head` may leave early.
            return io::stdout().write_all(bytes).or_else(|error| {
                if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
            });
        }
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(path, bytes);
        }
        let path = resolved(path)?;
        let mut file = tempfile::Builder::new()
            .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if one of `outputs` is one of `inputs` or another output, or cannot be written. That is better
/// known at once than after an hour's play.
pub fn check_outputs<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken = Vec::from_iter(inputs.into_iter().flat_map(fs::canonicalize));
    for path in outputs.into_iter().filter(|path| path.as_os_str() != "-") {
        let failure = || format!("cannot write {}", path.display());
        ensure!(!path.is_dir(), "{}: it is a folder", failure());
        if path.exists() && !path.is_file() {
            continue;
        }
        let file = resolved(path).with_context(failure)?;
        ensure!(
            !taken.contains(&file),
            "{}: this command already reads or writes that file",
            failure()
        );
        tempfile::tempfile_in(file.parent().unwrap_or(&file)).with_context(failure)?;
        taken.push(file);
    }
    Ok(())
}

/// The one true name of a file that may not exist yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

/// Moves a file to the first free name of `NAME.1.EXT`, `NAME.2.EXT` and so on, and gives that.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let extension = path
        .extension()
        .map(|extension| format!(".{}", extension.to_string_lossy()))
        .unwrap_or_default();
    let mut names = (1..100_000).map(|number| path.with_extension(format!("{number}{extension}")));
    let free = names
        .find(|name| !name.exists())
        .ok_or_else(|| anyhow!("there is no free name beside {}", path.display()))?;
    fs::rename(path, &free).with_context(|| format!("cannot move {} aside", path.display()))?;
    Ok(free)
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
