//! The options as text.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Action, Control, Device, FULL_VOLUME, Settings, WINDOW_SIZES};
use crate::hints::{misspelt, quoted};
use crate::text;

const FIRST_WORDS: [&str; 5] = ["music", "effects", "window", "key", "pad"];
/// A file with more mistakes than this is taken for damaged.
const MOST_MISTAKES: usize = 30;

impl Settings {
    /// Reads a file of options. What it leaves out is as usual.
    ///
    /// A line with a mistake is skipped. Beside the options comes a message for each.
    pub fn parse(text: &str) -> Result<(Self, Vec<String>)> {
        let mut lines = text::words(text);
        let (number, header) = lines.next().unwrap_or((1, Vec::new()));
        match header.split_first() {
            Some((name, version)) if name == "burr-options" => ensure!(
                version == ["1"],
                "line {number}: this release reads version 1 of the options, not {}",
                quoted(&version.join(" "))
            ),
            _ => bail!("line {number}: it does not start with `burr-options 1`"),
        }
        let mut reader = Reader::default();
        let mut mistakes = Vec::new();
        for (number, words) in lines {
            let words = Vec::from_iter(words.iter().map(String::as_str));
            match reader.clone().with_line(&words) {
                Ok(further) => reader = further,
                Err(error) => mistakes.push(format!("line {number} is skipped: {error:#}")),
            }
            ensure!(
                mistakes.len() <= MOST_MISTAKES,
                "more than {MOST_MISTAKES} of its lines are not options"
            );
        }
        let mut settings = reader.settings;
        if settings.bindings.chooser(Device::Keyboard).is_none() {
            settings.bindings.reset(Device::Keyboard);
            mistakes.push("the `key` lines are skipped: they leave no key to choose in menus; give `pause` one".into());
        }
        Ok((settings, mistakes))
    }
}

#[derive(Clone, Default)]
struct Reader {
    settings: Settings,
    /// What the lines so far have set.
    said: Vec<String>,
    /// The controls that they have bound.
    bound: Vec<Control>,
}

impl Reader {
    fn with_line(mut self, words: &[&str]) -> Result<Self> {
        match words {
            ["music", rest @ ..] => self.settings.music = volume("music", rest)?,
            ["effects", rest @ ..] => self.settings.effects = volume("effects", rest)?,
            ["window", rest @ ..] => self.settings.window = window_size(&rest.concat())?,
            ["key", action, names @ ..] => self.bind(Device::Keyboard, action, names)?,
            ["pad", action, names @ ..] => self.bind(Device::Pad, action, names)?,
            ["key" | "pad"] => bail!("`{}` takes an action, and then its controls", words[0]),
            _ => bail!("{}", not_one_of(words[0], "an option", &FIRST_WORDS)),
        }
        let subject = match words {
            [device @ ("key" | "pad"), action, ..] => format!("{device} {action}"),
            _ => words[0].into(),
        };
        ensure!(!self.said.contains(&subject), "`{subject}` is set twice");
        self.said.push(subject);
        Ok(self)
    }

    fn bind(&mut self, device: Device, action: &str, names: &[&str]) -> Result<()> {
        let known = Action::ALL.into_iter().find(|(_, name)| *name == action);
        let unknown = || not_one_of(action, "an action", &Action::ALL.map(|(_, name)| name));
        let (action, _) = known.with_context(unknown)?;
        let mut controls = Vec::new();
        for name in names {
            let control = control(device, name)?;
            ensure!(control.can_be_bound(), "`{name}` always pauses");
            ensure!(!self.bound.contains(&control), "`{name}` is bound twice");
            self.bound.push(control);
            controls.push(control);
        }
        self.settings.bindings.set(action, device, &controls);
        Ok(())
    }
}

fn volume(name: &str, words: &[&str]) -> Result<u8> {
    let volume = words.join(" ").parse().ok().filter(|volume| *volume <= FULL_VOLUME);
    volume.with_context(|| format!("`{name}` takes a whole number from 0 to {FULL_VOLUME}"))
}

fn window_size(word: &str) -> Result<(usize, usize)> {
    let names = WINDOW_SIZES.map(|(width, height)| format!("{width}x{height}"));
    let place = names.iter().position(|name| name == word);
    let place = place.with_context(|| format!("`window` takes one of {}", names.join(" ")))?;
    Ok(WINDOW_SIZES[place])
}

fn control(device: Device, name: &str) -> Result<Control> {
    device.control(name).ok_or_else(|| {
        let names = Vec::from_iter(device.names().map(str::to_lowercase));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        let kind = if device == Device::Keyboard { "a key" } else { "a pad's button" };
        anyhow!("{}", not_one_of(name, kind, &names))
    })
}

/// Says that `word` is none of `names`, and offers the likeliest, or else all of a short list.
fn not_one_of(word: &str, kind: &str, names: &[&str]) -> String {
    let longer = names.iter().copied().find(|name| name.starts_with(word) || name.ends_with(word));
    let advice = match misspelt(word, names.iter().copied()).or(longer) {
        Some(name) if word.len() > 2 => format!("; did you mean `{name}`?"),
        _ if names.len() <= 40 => format!("; those are {}", names.join(" ")),
        _ => String::new(),
    };
    format!("{} is not {kind}{advice}", quoted(word))
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "burr-options 1")?;
        writeln!(f, "music {}", self.music)?;
        writeln!(f, "effects {}", self.effects)?;
        writeln!(f, "window {}x{}", self.window.0, self.window.1)?;
        for (device, word) in [(Device::Keyboard, "key"), (Device::Pad, "pad")] {
            for (action, name) in Action::ALL {
                write!(f, "{word} {name}")?;
                for control in self.bindings.controls(action, device) {
                    write!(f, " {}", control.name())?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}
