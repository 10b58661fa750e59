//! Writes random function bodies over the arguments in `forms.rs`, with each statement on a line.
//!
//! They dwell on what a macro must guess at: shadowing, other macros, `cfg`, side effects in
//! operands, values that say when they are dropped, and types that are inferred.

mod inferred;

use animas::Rng;

use crate::pick;
use inferred::Type;

const NAMES: &[&str] = &["a", "b", "n", "hp", "N"];
const CONDITIONS: &[&str] = &[
    "#[cfg(all())]",
    "#[cfg(any())]",
    "#[cfg(debug_assertions)]",
    "#[cfg(not(debug_assertions))]",
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Fixed,
    Mutable,
    /// A `mut [i32; 3]`.
    Numbers,
    /// A `mut [Time; 3]`, whose `+=` is a method.
    Times,
    /// A local `macro_rules!` that reads variables.
    Macro,
    /// A `mut` variable with no stated type.
    Inferred(Type),
    /// A `mut Rng`.
    Dice,
}

pub struct Writer {
    rng: Rng,
    scope: Vec<(String, Kind)>,
    loops: usize,
    /// Whether an `.await` can stand here.
    may_wait: bool,
    /// How many more statements there is room for.
    room: i32,
    next_tag: u32,
}

/// A body of about `statements` statements, besides those that use up its variables.
pub fn body(seed: u64, statements: i32) -> String {
    let scope = vec![
        ("n".into(), Kind::Fixed),
        ("hp".into(), Kind::Mutable),
        ("score".into(), Kind::Inferred(Type::Score)),
        ("spot".into(), Kind::Inferred(Type::Vector)),
    ];
    let rng = Rng::new(seed);
    let mut writer = Writer { rng, scope, loops: 0, may_wait: true, room: statements, next_tag: 0 };
    writer.block(3, 5, |writer| {
        let numbers = writer.visible(&[Kind::Fixed, Kind::Mutable]).join(" * 3 + ");
        let others = writer.rate_the_inferred();
        format!("{numbers}{others} + {}", writer.expr(1))
    })
}

impl Writer {
    fn tag(&mut self) -> u32 {
        self.next_tag += 1;
        self.next_tag
    }

    fn visible(&self, kinds: &[Kind]) -> Vec<String> {
        let is_last = |place: usize| {
            self.scope[place + 1..].iter().all(|(name, _)| *name != self.scope[place].0)
        };
        let places = (0..self.scope.len())
            .filter(|place| is_last(*place) && kinds.contains(&self.scope[*place].1));
        places.map(|place| self.scope[place].0.clone()).collect()
    }

    fn variable(&mut self, kinds: &[Kind]) -> Option<String> {
        let names = self.visible(kinds);
        (!names.is_empty()).then(|| pick(&mut self.rng, &names))
    }

    fn number(&mut self) -> String {
        self.variable(&[Kind::Fixed, Kind::Mutable]).expect("the arguments are numbers")
    }

    fn name(&mut self) -> &'static str {
        pick(&mut self.rng, NAMES)
    }

    fn cfg(&mut self) -> (&'static str, bool) {
        let number = self.rng.int(0..4) as usize;
        (CONDITIONS[number], number.is_multiple_of(2))
    }

    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let written = write(self);
        self.scope.truncate(outer);
        written
    }

    fn without_waiting(&mut self, depth: u32) -> String {
        let outer = std::mem::replace(&mut self.may_wait, false);
        let expr = self.expr(depth);
        self.may_wait = outer;
        expr
    }

    fn block(&mut self, depth: u32, most: i32, value: impl FnOnce(&mut Self) -> String) -> String {
        self.scoped(|this| {
            let mut lines = String::new();
            let mut endings = String::new();
            for _ in 0..this.rng.int(1..most + 1) {
                this.room -= 1;
                if this.room >= 0 {
                    lines += &this.statement(depth, &mut endings);
                    lines += "\n";
                }
            }
            format!("{{\n{lines}{endings}{}\n}}", value(this))
        })
    }

    fn statements(&mut self, depth: u32) -> String {
        self.block(depth.saturating_sub(1), 3, |_| String::new())
    }

    fn test(&mut self, depth: u32) -> String {
        match self.rng.int(0..5) {
            0 => format!("({}) % 2 == 0 && ({}) > 0", self.expr(depth), self.expr(depth)),
            1 => format!("({}) % 3 == 0 || ({}) > 2", self.expr(depth), self.expr(depth)),
            _ => format!("({}) % 2 == 0", self.expr(depth)),
        }
    }

    fn statement(&mut self, depth: u32, endings: &mut String) -> String {
        let inner = depth.min(2);
        if self.rng.chance(0.4) {
            return self.inferred_statement(endings);
        }
        match self.rng.int(0..if depth == 0 { 13 } else { 20 }) {
            0..=2 => self.declaration(inner),
            3 | 4 => self.assignment(inner),
            5 if self.may_wait => format!("ask({}).await;", self.expr(inner)),
            6 if self.may_wait => {
                format!("if {} {{ emit({}).await; }}", self.test(0), self.expr(1))
            }
            7 => format!("let _guard = Guard::new({}, true);", self.tag()),
            8 => {
                let tag = self.tag();
                let name = format!("guard{tag}");
                *endings += &pick(
                    &mut self.rng,
                    &[
                        format!("touch(&{name});\n"),
                        format!("drop({name});\n"),
                        format!("{name}.touch();\n"),
                    ],
                );
                format!("let {name} = Guard::new({tag}, false);")
            }
            9 => self.macro_statement(),
            10 => self.jump(),
            11 => {
                let (condition, _) = self.cfg();
                format!("{condition} {}", self.statements(depth))
            }
            13 | 14 => format!(
                "if {} {} else {}",
                self.test(1),
                self.statements(depth),
                self.statements(depth)
            ),
            15 => format!("if {} {}", self.test(1), self.statements(depth)),
            16 | 17 => self.repetition(depth),
            18 => self.statements(depth),
            _ => format!("note({}, {});", self.tag(), self.expr(inner)),
        }
    }

    fn declaration(&mut self, depth: u32) -> String {
        let name = self.name();
        let value = self.expr(depth);
        let (line, name, kind) = match self.rng.int(0..8) {
            0 => {
                let (condition, holds) = self.cfg();
                self.scope.extend(holds.then(|| (name.into(), Kind::Fixed)));
                return format!("{condition} let {name}: i32 = {value};");
            }
            1 => (format!("let mut numbers = [{value}, 1_i32, 2];"), "numbers", Kind::Numbers),
            2 => (format!("let mut times = [millis(({value}) as i64); 3];"), "times", Kind::Times),
            3 | 4 => (format!("let {name}: i32 = {value};"), name, Kind::Fixed),
            _ => (format!("let mut {name}: i32 = {value};"), name, Kind::Mutable),
        };
        self.scope.push((name.into(), kind));
        line
    }

    fn assignment(&mut self, depth: u32) -> String {
        let operator = pick(&mut self.rng, &["=", "+=", "-="]);
        if let Some(times) = self.variable(&[Kind::Times]).filter(|_| self.rng.chance(0.7)) {
            // Rust has borrowed it by the time that the right side runs.
            return self.scoped(|this| {
                this.scope.push((times.clone(), Kind::Macro));
                format!(
                    "{times}[slot({})] {operator} millis(({}) as i64);",
                    this.without_waiting(1),
                    this.expr(depth)
                )
            });
        }
        if let Some(numbers) = self.variable(&[Kind::Numbers]).filter(|_| self.rng.chance(0.7)) {
            return format!("{numbers}[slot({})] {operator} {};", self.expr(1), self.expr(depth));
        }
        match self.variable(&[Kind::Mutable]) {
            Some(name) => format!("{name} {operator} {};", self.expr(depth)),
            None => self.declaration(depth),
        }
    }

    fn macro_statement(&mut self) -> String {
        match self.rng.int(0..4) {
            0 => {
                let name = pick(&mut self.rng, &["a", "b", "c", "c", "hp"]);
                let value = self.without_waiting(1);
                self.scope.push((name.into(), Kind::Fixed));
                format!("bind!({name} = {value});")
            }
            1 => {
                let name = pick(&mut self.rng, &["local", "other"]);
                let line = format!(
                    "macro_rules! {name} {{ () => {{ {} * 2 + {} }} }}",
                    self.number(),
                    self.tag()
                );
                self.scope.push((name.into(), Kind::Macro));
                line
            }
            2 => format!("quoted!({} + {});", self.number(), self.number()),
            _ => format!(
                "text(format!(\"{{{0}}} {{}}\", translate!(\"{{{0}}}\", {0})));",
                self.number()
            ),
        }
    }

    fn jump(&mut self) -> String {
        let test = self.test(0);
        match self.rng.int(0..4) {
            0 | 1 if self.loops > 0 => format!("if {test} {{ break; }}"),
            2 if self.loops > 0 => format!("if {test} {{ continue; }}"),
            _ => format!("if {test} && input!() == 3 {{ return {}; }}", self.expr(1)),
        }
    }

    fn repetition(&mut self, depth: u32) -> String {
        let bound = self.number();
        self.scoped(|this| {
            let head = if this.rng.chance(0.6) {
                let name = this.name();
                this.scope.push((name.into(), Kind::Fixed));
                format!("for {name} in 0..({bound} & 3)")
            } else {
                let loops = std::mem::take(&mut this.loops);
                let test = this.test(1);
                this.loops = loops;
                format!("while has_fuel() && ({test})")
            };
            this.loops += 1;
            let body = this.statements(depth);
            this.loops -= 1;
            format!("{head} {body}")
        })
    }

    fn leaf(&mut self) -> String {
        match self.rng.int(0..13) {
            0 => format!("{}_i32", self.rng.int(0..9)),
            1 => "input!()".into(),
            2 | 3 if self.may_wait => format!("ask({}).await", self.number()),
            4 if let Some(name) = self.variable(&[Kind::Macro]).filter(|name| name != "times") => {
                format!("{name}!()")
            }
            5 if let Some(name) = self.variable(&[Kind::Numbers]) => {
                format!("{name}[slot({})]", self.number())
            }
            6 if let Some(name) = self.variable(&[Kind::Times]) => format!("weigh(&{name})"),
            7 | 8 if let Some(name) = self.variable(&[Kind::Dice]) => format!("{name}.int(0..9)"),
            9 | 10 if let Some(number) = self.number_from_inferred() => number,
            11 if self.may_wait => format!("ask(input!().wrapping_sub({})).await", self.number()),
            _ => self.number(),
        }
    }

    /// An operand that changes a variable, and perhaps waits.
    fn meddling(&mut self, name: &str, depth: u32) -> String {
        match self.visible(&[Kind::Mutable]).iter().any(|mutable| mutable == name) {
            true => format!("{{ {name} += {}; {} }}", self.tag(), self.expr(depth)),
            false => self.expr(depth),
        }
    }

    fn expr(&mut self, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.leaf() };
        let name = self.number();
        match self.rng.int(0..16) {
            0 | 1 => format!("({} * 2 - {})", self.expr(inner), self.expr(inner)),
            2 | 3 => format!("note({}, {})", self.tag(), self.expr(inner)),
            4 if self.may_wait => format!("ask({}).await", self.expr(inner)),
            5 => format!("({name} * 5 + {})", self.meddling(&name, inner)),
            6 => format!("{name}.wrapping_sub({})", self.meddling(&name, inner)),
            7 => format!("apply(move || {name} * 7, {})", self.meddling(&name, inner)),
            8 => format!("({})", self.block(inner, 2, |this| format!("({})", this.expr(inner)))),
            9 => format!(
                "(if {} {{ {} }} else {{ {} }})",
                self.test(0),
                self.expr(inner),
                self.expr(inner)
            ),
            10 => self.choice(inner),
            11 => format!("twice!({})", self.without_waiting(inner)),
            12 => format!("sum(&[{} note(0, {name}), {}])", self.cfg().0, self.expr(inner)),
            _ => self.leaf(),
        }
    }

    fn choice(&mut self, depth: u32) -> String {
        let value = self.expr(depth);
        let name = self.name();
        let guarded = self.scoped(|this| {
            this.scope.push((name.into(), Kind::Fixed));
            this.expr(depth)
        });
        let optional = format!("{} 1 => {},", self.cfg().0, self.expr(depth));
        let other = self.expr(depth);
        format!(
            "(match ({value}) & 3 {{ {optional} x if let Some({name}) = positive(x - 1) => {guarded}, _ => {other} }})"
        )
    }
}
