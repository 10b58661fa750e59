//! Writes bodies out as `async fn`s and as scripts, and builds as many of them as will compile.

use std::collections::BTreeMap;

use crate::scratch::{Message, Program};

pub const VOCABULARY: &str = include_str!("vocabulary.harness.rs");

const PARAMETERS: &str = "n: i32, mut hp: i32, mut score: Wrapping<u32>, mut spot: Vec2";
const CALL: &str = "main(n, 100, Wrapping(7), Vec2::X)";
const TASK: &str = "impl Task<In = i32, Yield = i32, Result = i32>";

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Future,
    Plain,
    Saved,
}

impl Form {
    /// What the module and the harnesses call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Future => "future",
            Self::Plain => "plain",
            Self::Saved => "saved",
        }
    }

    /// A module whose function `make` gives `body` in this form, boxed.
    pub fn module(self, body: &str) -> String {
        let items = match self {
            Self::Future => format!(
                "use crate::futures::{{ask, emit, show}}; \
                 macro_rules! input {{ () => {{ RUN.with_borrow(|run| run.input) }} }} \
                 pub fn make(n: i32) -> BoxedFuture {{ Box::pin({CALL}) }} \
                 async fn main({PARAMETERS}) -> i32"
            ),
            Self::Plain => format!(
                "pub fn make(n: i32) -> Plain {{ {CALL}.boxed() }} \
                 #[script] fn main({PARAMETERS}) -> {TASK}"
            ),
            Self::Saved => format!(
                "pub fn make(n: i32) -> Saved {{ {CALL}.boxed_saveable(\"body\") }} \
                 #[script] fn main({PARAMETERS}) -> {TASK} + Save"
            ),
        };
        format!("pub mod {} {{ use crate::*; {items} {body} }}\n", self.name())
    }
}

/// A module of a program, and the statement that runs it.
pub struct Part {
    pub name: String,
    pub items: String,
    pub call: String,
}

pub struct Built {
    /// The first error of each part that was left out.
    pub refused: BTreeMap<String, String>,
    pub warnings: Vec<Message>,
    pub source: String,
}

/// Builds a program of `harness` and `parts`, leaving out each part that has an error. This takes
/// several rounds, since one error can hide another.
pub fn build_what_compiles(program: &Program, harness: &str, mut parts: Vec<Part>) -> Built {
    let mut refused = BTreeMap::new();
    loop {
        let mut source = format!("{VOCABULARY}{harness}");
        let mut owners = vec![None; source.lines().count() + 1];
        for Part { name, items, .. } in &parts {
            let module = format!("mod {name} {{ {items} }}\n");
            owners.extend(module.lines().map(|_| Some(name)));
            source += &module;
        }
        let calls = String::from_iter(parts.iter().map(|part| part.call.as_str()));
        source += &format!("fn main() {{ {calls} }}");

        let (errors, warnings): (Vec<_>, Vec<_>) =
            program.build(&source).into_iter().partition(|message| message.is_error);
        if errors.is_empty() {
            return Built { refused, warnings, source };
        }
        for error in errors {
            let Some(owner) = error.lines.iter().find_map(|line| *owners.get(*line)?) else {
                panic!("the harness does not compile: {}", error.in_full)
            };
            refused.entry(owner.clone()).or_insert(error.text);
        }
        parts.retain(|part| !refused.contains_key(&part.name));
    }
}
