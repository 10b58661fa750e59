//! What one build of the library makes of some bodies.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::forms::{Form, Part, VOCABULARY, build_what_compiles};
use crate::scratch::Program;

const HARNESS: &str = include_str!("play.harness.rs");

#[derive(Clone)]
pub struct Body {
    pub name: String,
    pub form: Form,
    pub text: String,
}

impl Body {
    pub fn as_future(&self) -> Self {
        Self { form: Form::Future, ..self.clone() }
    }

    fn part(&self) -> Part {
        let Self { name, form, text } = self;
        let call = format!("{0}({name:?}, {name}::{0}::make);", form.name());
        Part { name: name.clone(), items: form.module(text), call }
    }
}

/// A value for each body and aspect, written as lines of `BODY ASPECT VALUE`.
///
/// | Aspect | Value |
/// |---|---|
/// | `refused` | the compiler's first error |
/// | `steps` | a digest of its outputs, events and side effects, or `panics` |
/// | `drops` | the same, with each guard's drop |
/// | `reloaded` | the same as `steps`, with a load before each step |
/// | `saves` | what those loads were given |
#[derive(Clone, Default)]
pub struct Results(BTreeMap<(String, String), String>);

impl Results {
    pub fn parse(text: &str) -> Self {
        let mut results = Self::default();
        for line in text.lines() {
            let (name, rest) = line.split_once(' ').unwrap();
            let (aspect, value) = rest.split_once(' ').unwrap_or((rest, ""));
            results.set(name, aspect, value);
        }
        results
    }

    pub fn get(&self, name: &str, aspect: &str) -> Option<&str> {
        self.0.get(&(name.into(), aspect.into())).map(String::as_str)
    }

    pub fn set(&mut self, name: &str, aspect: &str, value: &str) {
        self.0.insert((name.into(), aspect.into()), value.replace('\n', " "));
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.keys().any(|(own, _)| own == name)
    }

    /// Takes from `other` the bodies that this lacks.
    pub fn add_missing(&mut self, other: &Self) {
        let missing =
            Vec::from_iter(other.0.clone().into_iter().filter(|((name, _), _)| !self.has(name)));
        self.0.extend(missing);
    }

    /// The results of `bodies` with the library in `tree`, which never changes. They are worked out
    /// once, and kept under `target`.
    pub fn of_release(tree: &Path, bodies: &[Body]) -> Self {
        let mut hasher = DefaultHasher::new();
        (VOCABULARY, HARNESS).hash(&mut hasher);
        for body in bodies {
            (&body.name, body.part().items).hash(&mut hasher);
        }
        let file = tree.with_extension(format!("{:x}.txt", hasher.finish()));
        if let Ok(text) = fs::read_to_string(&file) {
            return Self::parse(&text);
        }
        let results = Build::new("released", tree, bodies).results();
        let unfinished = file.with_extension("part");
        fs::write(&unfinished, results.to_string()).unwrap();
        fs::rename(unfinished, file).unwrap();
        results
    }
}

impl Display for Results {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|((name, aspect), value)| writeln!(out, "{name} {aspect} {value}"))
    }
}

/// A program of those bodies that compile.
pub struct Build {
    program: Program,
    refused: BTreeMap<String, String>,
    saves: PathBuf,
}

impl Build {
    pub fn new(name: &'static str, tree: &Path, bodies: &[Body]) -> Self {
        let program = Program::against(name, tree);
        let parts = bodies.iter().map(Body::part).collect();
        let refused = build_what_compiles(&program, HARNESS, parts).refused;
        let saves = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).join("saves.txt");
        Self { program, refused, saves }
    }

    pub fn results(&self) -> Results {
        self.run(None)
    }

    /// Its results when each load is given the save that `other` wrote on that step.
    pub fn results_from_saves_of(&self, other: &Results) -> Results {
        fs::write(&self.saves, other.to_string()).unwrap();
        self.run(Some(self.saves.display().to_string()))
    }

    fn run(&self, argument: Option<String>) -> Results {
        let mut results = Results::parse(&self.program.run(argument));
        for (name, why) in &self.refused {
            results.set(name, "refused", why);
        }
        results
    }
}
