//! How an expression uses a variable, as far as the syntax shows.

use syn::{BinOp, Expr};

/// Methods that take `&self` on every standard type that has them.
const READING_METHODS: &[&str] = &[
    "as_slice",
    "as_str",
    "binary_search",
    "chars",
    "clone",
    "contains",
    "contains_key",
    "ends_with",
    "first",
    "get",
    "is_empty",
    "iter",
    "keys",
    "len",
    "lines",
    "starts_with",
    "to_owned",
    "to_string",
    "to_vec",
    "values",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    /// It could be anything, as in a macro call, a closure or most method calls.
    Unknown,
    /// Moved or copied whole.
    Move,
    /// One of its fields is moved or copied.
    Field,
    /// Borrowed, and left as it was.
    Read,
    /// The same, inside `format!` or one of its kin, if that macro is what its name suggests.
    Printed,
    /// Not moved, but perhaps changed, as what is indexed is. No name is marked with this.
    Stays,
    /// Assigned to or borrowed mutably, whole or in part.
    Write,
}

impl Usage {
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Unknown | Self::Stays => "",
            Self::Move => "m",
            Self::Field => "f",
            Self::Read => "r",
            Self::Printed => "p",
            Self::Write => "w",
        }
    }

    /// Takes the suffix off the end of a unique name.
    pub(super) fn split(text: &str) -> (&str, Self) {
        let stripped = |usage: Self| Some((text.strip_suffix(usage.suffix())?, usage));
        let known = [Self::Move, Self::Field, Self::Read, Self::Printed, Self::Write];
        known.into_iter().find_map(stripped).unwrap_or((text, Self::Unknown))
    }

    /// Whether a reference to the variable would serve.
    pub fn only_reads(self) -> bool {
        matches!(self, Self::Read | Self::Printed | Self::Field)
    }

    /// How `expr`, which is used as `self` says, uses the operand that is evaluated first.
    pub(super) fn of_first_operand(self, expr: &Expr) -> Self {
        match expr {
            Expr::Paren(_) | Expr::Group(_) => self,
            Expr::Field(_) if self == Self::Move => Self::Field,
            Expr::Field(_) => self,
            // Nothing can be moved out through an index.
            Expr::Index(_) if matches!(self, Self::Move | Self::Field) => Self::Read,
            Expr::Index(_) if self == Self::Unknown => Self::Stays,
            Expr::Index(_) => self,
            Expr::Reference(to) if to.mutability.is_some() => Self::Write,
            Expr::Reference(_) => Self::Read,
            Expr::Assign(_) => Self::Write,
            Expr::Binary(both) if assigns(both.op) => Self::Write,
            Expr::Binary(both) if compares(both.op) => Self::Read,
            Expr::MethodCall(call) if READING_METHODS.iter().any(|name| call.method == name) => {
                Self::Read
            }
            Expr::Unary(inner) if matches!(inner.op, syn::UnOp::Deref(_)) => match self {
                Self::Write | Self::Read => self,
                _ => Self::Unknown,
            },
            Expr::Tuple(_) | Expr::Array(_) if self == Self::Write => self,
            Expr::MethodCall(_) | Expr::Call(_) | Expr::Match(_) | Expr::RawAddr(_) => {
                Self::Unknown
            }
            _ => Self::Move,
        }
    }

    /// The same, for its other operands.
    pub(super) fn of_other_operands(self, expr: &Expr) -> Self {
        match expr {
            Expr::Binary(both) if compares(both.op) => Self::Read,
            Expr::Tuple(_) | Expr::Array(_) if self == Self::Write => self,
            _ => Self::Move,
        }
    }

    /// Whether `op` is `+=` or one of its kin.
    pub fn is_compound_assignment(op: BinOp) -> bool {
        assigns(op)
    }

    /// Whether `op` is `==` or one of its kin, which borrow their operands.
    pub fn is_comparison(op: BinOp) -> bool {
        compares(op)
    }
}

fn compares(op: BinOp) -> bool {
    use BinOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(op, Eq(_) | Ne(_) | Le(_) | Ge(_) | Lt(_) | Gt(_))
}

fn assigns(op: BinOp) -> bool {
    quote::ToTokens::to_token_stream(&op).to_string().ends_with('=') && !compares(op)
}

/// The expression that a place such as `a.b[i]` is part of.
pub fn place_root(expr: &Expr) -> &Expr {
    match expr {
        Expr::Field(field) => place_root(&field.base),
        Expr::Index(index) => place_root(&index.expr),
        Expr::Paren(paren) => place_root(&paren.expr),
        Expr::Group(group) => place_root(&group.expr),
        _ => expr,
    }
}
