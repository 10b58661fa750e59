//! Writes a quest as Rust.

use super::model::{Group, Leaf, Line, Money, Part, Purse, Spelling, Task};

/// The module of one release.
#[derive(Default)]
struct Module {
    items: String,
    /// Each number in a function or a sub-script, with the number in that one's name.
    owners: Vec<(u32, u32)>,
}

const TASK: &str = "impl Task<In = (), Yield = (), Result = ()> + Save";

fn leaf((leaf, number): Part) -> String {
    let name = match leaf {
        Leaf::Say => "say",
        Leaf::Tell => "tell",
        Leaf::Ask => "ask",
        Leaf::Hold => "hold",
        Leaf::Job => "job",
    };
    format!("{name}({number})")
}

/// The name of a variable, and its `let` with the annotations that its edits need.
fn declaration(Purse { number, money, is_renamed }: Purse) -> (String, String) {
    let old = format!("gold_{number}");
    let name = if is_renamed { format!("coins_{number}") } else { old.clone() };
    let (kind, from) = match money {
        Money::Narrow => ("u16", None),
        Money::Wide => ("u64", None),
        Money::Text => ("String", Some("from = |old: u64| old.to_string()".to_owned())),
    };
    let notes =
        Vec::from_iter(is_renamed.then(|| format!("was = {old:?}")).into_iter().chain(from));
    let notes =
        if notes.is_empty() { String::new() } else { format!("#[save({})]", notes.join(", ")) };
    let line = format!("{notes} let {name}: {kind} = earn({number});");
    (name, line)
}

impl Module {
    fn group(&mut self, kind: Group, number: u32, parts: &[Part]) -> String {
        let all = Vec::from_iter(parts.iter().copied().map(leaf));
        let (last, others) = all.split_last().expect("a group has parts");
        match kind {
            Group::Join => {
                format!("join_all(({})).map_output(drop).map_result(drop)", all.join(", "))
            }
            Group::Chain => {
                let later = all[1..].iter().map(|stage| format!(".and_then(|()| {stage})"));
                format!("{}{}", all[0], String::from_iter(later))
            }
            Group::Priority => {
                let branch =
                    |(task, (_, own)): (&String, &Part)| format!("(|()| once({own}), {task})");
                let branches = Vec::from_iter(others.iter().zip(parts).map(branch));
                format!("priority{}.otherwise({last})", branches.join(".or"))
            }
            Group::Signal => {
                let site =
                    |(task, (_, own)): (&String, &Part)| format!("let _s{own} = {task}.on();\n");
                let sites = String::from_iter(all.iter().zip(parts).map(site));
                self.items += &format!(
                    "#[signal] fn gauge_{number}() -> impl SignalFn<In = (), Out = ()> + Save {{ |()| {{\n{sites}}} }}\n"
                );
                format!("during(secs(3.0), gauge_{number}())")
            }
        }
    }

    fn task(&mut self, task: &Task) -> String {
        match task {
            Task::Leaf { part, has_timeout: false } => leaf(*part),
            Task::Leaf { part, .. } => format!("timeout(secs(99.0), {})", leaf(*part)),
            Task::Group { kind, number, parts, in_function } => {
                self.owners.extend(parts.iter().map(|part| (part.1, *number)));
                let group = self.group(*kind, *number, parts);
                if !in_function {
                    return group;
                }
                self.items += &format!("fn duty_{number}() -> {TASK} {{ {group} }}\n");
                format!("duty_{number}()")
            }
        }
    }

    fn line(&mut self, line: &Line) -> String {
        match line {
            Line::Await(task) => format!("{}.await;", self.task(task)),
            Line::Gain(number) => format!("note({number});"),
            Line::Defer(number) => format!("#[defer] tell({number});"),
            Line::Background(part) => format!("#[background] {};", leaf(*part)),
            Line::Twice(number, inner) => format!("for _ in twice({number}) {}", self.block(inner)),
            Line::Keep(purse, inner) => {
                let (name, declaration) = declaration(*purse);
                let inner = self.block(inner);
                format!("{{ {declaration}\n{inner}\nspend({}, {name}); }}", purse.number)
            }
            Line::Scene(number, inner) => {
                let body = self.block(inner);
                let numbers =
                    body.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok());
                self.owners.extend(numbers.map(|own| (own, *number)));
                self.items += &format!("#[script] fn scene_{number}() -> {TASK} {body}\n");
                format!("scene_{number}().await;")
            }
            Line::Branch { flag, spelling, arms } => {
                let [yes, no] = arms.each_ref().map(|arm| self.block(arm));
                match spelling {
                    Spelling::If => format!("if flag({flag}) {yes} else {no}"),
                    Spelling::Negated => format!("if !flag({flag}) {no} else {yes}"),
                    Spelling::Match => {
                        format!("match flag({flag}) {{ false => {no}, true => {yes} }}")
                    }
                    Spelling::Disguised => format!("if not(flag({flag})) {no} else {yes}"),
                }
            }
        }
    }

    fn block(&mut self, lines: &[Line]) -> String {
        let lines = String::from_iter(lines.iter().map(|line| self.line(line) + "\n"));
        format!("{{\n{lines}}}")
    }
}

/// A module called `name`, with a `release()` for the harness. `events` is the module of its tasks.
pub fn module(name: &str, events: &str, lines: &[Line]) -> String {
    let mut module = Module::default();
    let body = module.block(lines);
    let Module { items, owners } = module;
    format!(
        "mod {name} {{ use super::{events}::*; use super::*;
        #[script] fn quest() -> {TASK} {body}
        {items}
        pub fn release() -> Release {{ Release {{ quest: quest().boxed_saveable(\"quest\"), owners: &{owners:?} }} }} }}\n"
    )
}
