//! Stand-ins for code that can be written only once it is known which variables are live.
//!
//! Each is a call, such as `__animas_goto_3_0()`, so that every visitor sees into its arguments.

use proc_macro2::Span;
use syn::{Expr, Ident, parse_quote};

use super::program::{AwaitId, BlockId};
use crate::names::VarId;

const PREFIX: &str = "__animas_";

/// Tells apart the jumps to one block. Those inside macro calls all have the number 0.
pub type JumpId = usize;

#[derive(Clone, Copy)]
pub enum Marker {
    /// Jump to a block.
    Goto(BlockId, JumpId),
    /// Stop at an `.await` on the argument.
    Await(AwaitId),
    /// End the script with the argument.
    Return,
    /// Assign the second argument to the first, if this block needs that variable.
    AssignIfLive(BlockId),
    /// The argument is a temporary, or a borrow of one, that the next `.await` ends.
    Temporary(usize),
    /// The argument is what the variable of a chain on `input!()` is given, if any line needs that.
    Chain(VarId),
    /// Give this background task the variables that it is built from.
    Prepare(usize),
    /// Build it from the argument.
    Build(usize),
    /// Start it, and go on after its line.
    Start(usize),
}

impl Marker {
    /// A jump, which is numbered later.
    pub fn goto(block: BlockId) -> Expr {
        Self::Goto(block, 0).call(&[])
    }

    pub fn call(self, arguments: &[Expr]) -> Expr {
        let (kind, number, second) = match self {
            Self::Goto(block, jump) => ("goto", block, jump),
            Self::Await(id) => ("await", id, 0),
            Self::Return => ("return", 0, 0),
            Self::AssignIfLive(block) => ("assign", block, 0),
            Self::Temporary(number) => ("temporary", number, 0),
            Self::Chain(id) => ("chain", id, 0),
            Self::Prepare(background) => ("prepare", background, 0),
            Self::Build(background) => ("build", background, 0),
            Self::Start(background) => ("start", background, 0),
        };
        let name = Ident::new(&format!("{PREFIX}{kind}_{number}_{second}"), Span::call_site());
        let mut call: syn::ExprCall = parse_quote!(#name());
        call.args.extend(arguments.iter().cloned());
        Expr::Call(call)
    }

    pub fn named(name: &Ident) -> Option<Self> {
        let name = name.to_string();
        let mut parts = name.strip_prefix(PREFIX)?.split('_');
        let kind = parts.next()?;
        let number = parts.next()?.parse().ok()?;
        match kind {
            "goto" => Some(Self::Goto(number, parts.next()?.parse().ok()?)),
            "await" => Some(Self::Await(number)),
            "return" => Some(Self::Return),
            "assign" => Some(Self::AssignIfLive(number)),
            "temporary" => Some(Self::Temporary(number)),
            "chain" => Some(Self::Chain(number)),
            "prepare" => Some(Self::Prepare(number)),
            "build" => Some(Self::Build(number)),
            "start" => Some(Self::Start(number)),
            _ => None,
        }
    }

    pub fn of(call: &syn::ExprCall) -> Option<Self> {
        let Expr::Path(path) = &*call.func else { return None };
        Self::named(path.path.get_ident()?)
    }
}
