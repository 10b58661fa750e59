//! Stand-ins for code that can be written only once it is known which variables are live.
//!
//! Each is a call, such as `__animas_goto_3()`, so that every visitor sees into its arguments.

use proc_macro2::Span;
use syn::{Expr, Ident, parse_quote};

use super::{AwaitId, BlockId};

const PREFIX: &str = "__animas_";

#[derive(Clone, Copy)]
pub enum Marker {
    /// Jump to a block.
    Goto(BlockId),
    /// Stop at an `.await` on the argument.
    Await(AwaitId),
    /// End the script with the argument.
    Return,
    /// Assign the second argument to the first, if this block needs that variable.
    AssignIfLive(BlockId),
}

impl Marker {
    pub fn call(self, arguments: &[Expr]) -> Expr {
        let (kind, number) = match self {
            Self::Goto(block) => ("goto", block),
            Self::Await(id) => ("await", id),
            Self::Return => ("return", 0),
            Self::AssignIfLive(block) => ("assign", block),
        };
        let name = Ident::new(&format!("{PREFIX}{kind}_{number}"), Span::call_site());
        let mut call: syn::ExprCall = parse_quote!(#name());
        call.args.extend(arguments.iter().cloned());
        Expr::Call(call)
    }

    pub fn named(name: &Ident) -> Option<Self> {
        let name = name.to_string();
        let (kind, number) = name.strip_prefix(PREFIX)?.split_once('_')?;
        let number = number.parse().ok()?;
        match kind {
            "goto" => Some(Self::Goto(number)),
            "await" => Some(Self::Await(number)),
            "return" => Some(Self::Return),
            "assign" => Some(Self::AssignIfLive(number)),
            _ => None,
        }
    }

    pub fn of(call: &syn::ExprCall) -> Option<Self> {
        let Expr::Path(path) = &*call.func else { return None };
        Self::named(path.path.get_ident()?)
    }
}
