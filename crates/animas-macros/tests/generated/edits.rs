//! A save from any tick of a random script, loaded into a randomly edited one, goes on at the right
//! line with the right values, or is reported, or is refused.
//!
//! Each await in the model has an identity, which the program can see but a save cannot: it comes
//! from a table that is indexed by the line that the await stands on.

use animas::Rng;

use crate::pick;
use crate::scratch::Program;

const HARNESS: &str = include_str!("edits.harness.rs");
const PAIRS_A_BUILD: usize = 60;

#[derive(Clone)]
enum Line {
    /// Waits for three ticks. Lines with the same `words` have the same text.
    Say {
        identity: u32,
        words: u32,
        in_other_shape: bool,
    },
    Gain(&'static str, u32),
    Twice(Vec<Line>),
    IfRich(Vec<Line>),
}

#[derive(Clone)]
struct Script {
    /// Each variable, and whether it is a `u64` rather than a `u32`.
    variables: Vec<(&'static str, bool)>,
    lines: Vec<Line>,
}

struct Author {
    rng: Rng,
    identities: u32,
}

impl Author {
    fn say(&mut self) -> Line {
        self.identities += 1;
        let words = if self.rng.chance(0.25) { 0 } else { self.identities };
        Line::Say { identity: self.identities, words, in_other_shape: false }
    }

    fn lines(&mut self, most: i32, depth: u32) -> Vec<Line> {
        let line = |this: &mut Self| match this.rng.int(0..10) {
            0 | 1 => Line::Gain(pick(&mut this.rng, &["gold", "wood"]), this.rng.int(1..99) as u32),
            2 if depth > 0 => Line::Twice(this.lines(3, depth - 1)),
            3 if depth > 0 => Line::IfRich(this.lines(3, depth - 1)),
            _ => this.say(),
        };
        (0..self.rng.int(most / 2..most + 1)).map(|_| line(self)).collect()
    }

    fn edit(&mut self, script: &mut Script) {
        match self.rng.int(0..14) {
            0 | 1 => script.variables.rotate_left(1),
            2 => script.variables.retain(|(name, _)| *name != "fame"),
            3 if self.rng.chance(0.3) => script.variables[0].1 ^= true,
            4 if self.rng.chance(0.3)
                && script.variables.iter().all(|(name, _)| *name != "luck") =>
            {
                script.variables.push(("luck", false));
            }
            _ => self.edit_lines(&mut script.lines),
        }
    }

    fn edit_lines(&mut self, lines: &mut Vec<Line>) {
        let place = self.rng.int(0..lines.len() as i32 + 1) as usize;
        match (self.rng.int(0..8), lines.get_mut(place)) {
            (0..=4, Some(Line::Twice(inner) | Line::IfRich(inner))) => self.edit_lines(inner),
            (0 | 1, Some(Line::Say { words, .. })) => *words += 1000,
            (2, Some(Line::Say { in_other_shape, .. })) => *in_other_shape = true,
            (3, Some(_)) => _ = lines.remove(place),
            (4 | 5, Some(_)) => {
                let moved = lines.remove(place);
                lines.insert(self.rng.int(0..lines.len() as i32 + 1) as usize, moved);
            }
            _ => lines.insert(place, self.say()),
        }
    }
}

/// Raises every line's number, which gives most of them the text that the next one had.
fn retune(lines: &mut [Line]) {
    for line in lines {
        match line {
            Line::Say { words, .. } => *words += 1,
            Line::Twice(inner) | Line::IfRich(inner) => retune(inner),
            Line::Gain(..) => {}
        }
    }
}

/// Gives the first await another shape. Random edits seldom do so to a line that is reached.
fn reshape(lines: &mut [Line]) {
    let first = lines.iter_mut().find(|line| matches!(line, Line::Say { .. }));
    if let Some(Line::Say { in_other_shape, .. }) = first {
        *in_other_shape = true;
    }
}

/// Adds `lines` to `source`, and each await's line, identity and text to `table`.
fn write_lines(lines: &[Line], source: &mut String, table: &mut String) {
    for line in lines {
        match line {
            Line::Say { identity, words, in_other_shape } => {
                let task = if *in_other_shape { "mutter" } else { "say" };
                *source += &format!("{task}({words}, all!()).await;\n");
                *table +=
                    &format!("({}, {identity}, \"{task} {words}\"), ", source.lines().count());
            }
            Line::Gain(name, amount) => *source += &format!("{name} += {amount};\n"),
            Line::Twice(inner) | Line::IfRich(inner) => {
                let head =
                    if matches!(line, Line::Twice(_)) { "for _ in 0..2" } else { "if gold > 20" };
                *source += &format!("{head} {{\n");
                write_lines(inner, source, table);
                *source += "}\n";
            }
        }
    }
}

fn write_module(name: &str, script: &Script, source: &mut String) {
    *source += &format!(
        "mod {name} {{ use super::*; #[script] pub fn quest() -> impl Task<In = (), Yield = Shown, Result = ()> + Save {{\n"
    );
    for (name, is_wide) in &script.variables {
        *source += &format!(
            "let mut {name} = {}_u{};\n",
            u32::from(name.as_bytes()[0]) % 30,
            if *is_wide { 64 } else { 32 }
        );
    }
    let all = String::from_iter(
        script.variables.iter().map(|(name, _)| format!("(\"{name}\", {name} as u64), ")),
    );
    *source += &format!("macro_rules! all {{ () => {{ vec![{all}] }} }}\n");
    let mut table = String::new();
    write_lines(&script.lines, source, &mut table);
    *source += &format!("}} pub const AWAITS: Awaits = &[{table}]; }}\n");
}

fn program(seeds: &[u64]) -> String {
    let mut source = HARNESS.to_owned();
    let mut calls = String::new();
    for seed in seeds {
        let mut author = Author { rng: Rng::new(*seed), identities: 0 };
        let old = Script {
            variables: vec![("gold", false), ("wood", false), ("fame", false)],
            lines: author.lines(8, 2),
        };
        let mut new = old.clone();
        match seed % 20 {
            8 => reshape(&mut new.lines),
            9 | 19 => retune(&mut new.lines),
            _ => (0..author.rng.int(1..4)).for_each(|_| author.edit(&mut new)),
        }
        write_module(&format!("old_{seed}"), &old, &mut source);
        write_module(&format!("new_{seed}"), &new, &mut source);
        calls += &format!("check!({seed}, old_{seed}, new_{seed}); ");
    }
    format!("{source}fn main() {{ {calls} }}")
}

#[test]
fn a_save_follows_a_random_edit_or_says_that_it_cannot() {
    let scratch = Program::new("edits");
    let seeds = Vec::from_iter(crate::seeds(40));
    let mut verdicts = String::new();
    for seeds in seeds.chunks(PAIRS_A_BUILD) {
        let errors = scratch.build(&program(seeds)).into_iter().filter(|message| message.is_error);
        assert_eq!(Vec::from_iter(errors.map(|error| error.text)), [""; 0]);
        verdicts += &scratch.run([]);
    }
    let count = |verdict: &str| verdicts.lines().filter(|line| line.starts_with(verdict)).count();
    let all = verdicts.lines().count();
    for verdict in ["resumed", "twin", "replaced", "restarted", "lost", "WRONG"] {
        println!("{verdict}: {} of {all}", count(verdict));
    }
    let wrong = Vec::from_iter(verdicts.lines().filter(|line| line.starts_with("WRONG")));
    assert_eq!(wrong, [""; 0]);
    assert!(count("resumed") * 10 > all * 6 && count("lost") > 0 && count("restarted") > 0);
    // The check can fail: a load that is skipped leaves the script at its first line.
    assert!(scratch.run(["skip-the-load".into()]).contains("WRONG"));
}
