//! Variables with no stated type, which the compiler learns from a later line or from its defaults.

use super::{Kind, Writer};
use crate::pick;

/// These hide each other and the arguments, and the numbers `a` and `b`.
const NAMES: &[&str] = &["a", "b", "c", "score", "spot"];

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    /// A `u32`.
    Count,
    /// A `Wrapping<u32>`.
    Score,
    /// A `Vec2`.
    Vector,
    /// A float of no stated width.
    Float,
    /// A `Wrapping` of literals. The type of a sum of these is known only once they default to `i32`.
    Late,
    /// A `Purse` of literals, likewise, which is not `Copy`.
    Purse,
    List(&'static Type),
    Maybe(&'static Type),
}

const TYPES: &[Type] = &[
    Type::Count,
    Type::Score,
    Type::Vector,
    Type::Float,
    Type::Late,
    Type::Purse,
    Type::List(&Type::Count),
    Type::List(&Type::Late),
    Type::Maybe(&Type::Vector),
    Type::Maybe(&Type::Purse),
];

impl Writer {
    /// A statement about such a variable. `endings` are the last lines of its block.
    pub(super) fn inferred_statement(&mut self, endings: &mut String) -> String {
        match self.rng.int(0..12) {
            0 => {
                self.scope.push(("rng".into(), Kind::Dice));
                format!("let mut rng = Rng::new({});", self.tag())
            }
            1 | 2 => self.empty_declaration(endings),
            3..=5 if let Some((name, of)) = self.any_inferred() => self.change(&name, of),
            6 if self.may_wait => {
                let of = pick(&mut self.rng, TYPES);
                format!("show({}).await;", self.value(of, 1))
            }
            7 => self.closure(),
            8 if self.may_wait => self.for_each(),
            _ => {
                let of = pick(&mut self.rng, TYPES);
                let value = self.value(of, 2);
                let name = pick(&mut self.rng, NAMES);
                self.scope.push((name.into(), Kind::Inferred(of)));
                format!("let mut {name} = {value};")
            }
        }
    }

    /// A variable whose type is settled only by a line at the end of its block.
    fn empty_declaration(&mut self, endings: &mut String) -> String {
        let name = format!("empty{}", self.tag());
        let late = self.literal(Type::Late);
        let choices = [
            ("Vec::new()", format!("{name}.push({late});")),
            ("Vec::new()", format!("{name}.push(hp as u32);")),
            ("None", format!("{name} = {name}.or(Some(Purse(1) + Purse(2)));")),
            ("Default::default()", format!("{name} = std::cmp::max({name}, Wrapping(3_u32));")),
            ("(0..3).collect()", format!("Vec::push(&mut {name}, 7);")),
            ("2", format!("{name} += hp as u32;")),
        ];
        let (value, settling) = pick(&mut self.rng, &choices);
        *endings += &format!("{settling}\nnote({}, rate(&{name}));\n", self.tag());
        format!("let mut {name} = {value};")
    }

    /// Whether a closure is `Copy` is known last of all, once the compiler has seen what it captures.
    fn closure(&mut self) -> String {
        let of = pick(&mut self.rng, TYPES);
        let captured = self.value(of, 0);
        let tag = self.tag();
        format!("let call = {{ let own = {captured}; move || rate(&own) }};\nnote({tag}, call());")
    }

    fn for_each(&mut self) -> String {
        let of = pick(&mut self.rng, TYPES);
        let items = [self.value(of, 0), self.value(of, 0)].join(", ");
        let name = pick(&mut self.rng, NAMES);
        self.scoped(|this| {
            this.scope.push((name.into(), Kind::Inferred(of)));
            let body =
                this.block(0, 1, |this| format!("ask(rate(&{name}) + {}).await;", this.tag()));
            format!("for mut {name} in Vec::from([{items}]) {body}")
        })
    }

    fn any_inferred(&mut self) -> Option<(String, Type)> {
        let of_type = |of: &Type| {
            let names = self.visible(&[Kind::Inferred(*of)]);
            Vec::from_iter(names.into_iter().map(|name| (name, *of)))
        };
        let all = Vec::from_iter(TYPES.iter().flat_map(of_type));
        (!all.is_empty()).then(|| pick(&mut self.rng, &all))
    }

    fn change(&mut self, name: &str, of: Type) -> String {
        match of {
            Type::List(item) => format!("{name}.push({});", self.value(*item, 1)),
            Type::Count | Type::Score | Type::Vector | Type::Float if self.rng.chance(0.3) => {
                format!("{name} += {};", self.value(of, 1))
            }
            _ => format!("{name} = {};", self.value(of, 2)),
        }
    }

    /// Terms of a sum that read most of these variables. The others end unused.
    pub(super) fn rate_the_inferred(&mut self) -> String {
        let mut names = self.visible(&Vec::from_iter(TYPES.iter().copied().map(Kind::Inferred)));
        names.retain(|_| self.rng.chance(0.6));
        names.iter().map(|name| format!(" + rate(&{name})")).collect()
    }

    /// An `i32` that comes of a cast, a field or a method of such a variable.
    pub(super) fn number_from_inferred(&mut self) -> Option<String> {
        let (name, of) = self.any_inferred()?;
        Some(match of {
            Type::Count => format!("({name}.min(50) as i32)"),
            Type::Score => format!("({name}.0 as i32)"),
            Type::Vector => format!("({name}.dot(Vec2::ONE) as i32)"),
            Type::Float => format!("({name} as i32)"),
            Type::List(_) => format!("({name}.len() as i32)"),
            Type::Maybe(_) => format!("i32::from({name}.is_some())"),
            Type::Late | Type::Purse => format!("rate(&{name})"),
        })
    }

    fn literal(&mut self, of: Type) -> String {
        let digit = self.rng.int(1..9);
        match of {
            Type::Count => format!("({} as u32)", self.leaf()),
            Type::Score => format!("Wrapping({} as u32)", self.leaf()),
            Type::Vector => format!("Vec2::new({} as f32, {digit}.5)", self.leaf()),
            Type::Float => format!("{digit}.5"),
            Type::Late => format!("(Wrapping({digit}) + Wrapping(2))"),
            Type::Purse => format!("(Purse({digit}) + Purse(2))"),
            Type::List(item) => format!("Vec::from([{}])", self.literal(*item)),
            Type::Maybe(item) => format!("Some({})", self.literal(*item)),
        }
    }

    fn value(&mut self, of: Type, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else {
            return match self.variable(&[Kind::Inferred(of)]).filter(|_| self.rng.chance(0.5)) {
                Some(name) if matches!(of, Type::Purse | Type::List(_) | Type::Maybe(_)) => {
                    format!("Clone::clone(&{name})")
                }
                Some(name) => name,
                None => self.literal(of),
            };
        };
        let first = self.value(of, inner);
        match (self.rng.int(0..6), of) {
            (0 | 1, _) if self.may_wait => format!("show({first}).await"),
            (2, Type::Vector) => format!("(0.5 * {first})"),
            (2, Type::Count) => format!("({first} - 1)"),
            (2 | 3, Type::Count | Type::Score | Type::Vector | Type::Float | Type::Late) => {
                format!("({first} + {})", self.value(of, 0))
            }
            _ => first,
        }
    }
}
