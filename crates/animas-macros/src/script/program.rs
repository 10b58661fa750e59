//! A script as blocks of code with no `.await` in them: what the stages hand each other.

use std::collections::BTreeMap;
use std::rc::Rc;

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{BinOp, Ident, Item, Pat, Signature, Stmt};

use super::check::Written;
use super::layout::Layout;
use super::notes::VariableNotes;
use crate::names::{Names, VarId, VarSet};
use crate::tokens::hidden;

pub type BlockId = usize;
pub type AwaitId = usize;

pub struct Program {
    pub signature: Signature,
    pub names: Names,
    /// The function's parameters, renamed.
    pub parameters: Vec<Pat>,
    /// The variables that the parameters bind are numbered below this.
    pub first_local: VarId,
    /// Arguments that never change. They stay in the closure instead of passing from block to block.
    pub captured: VarSet,
    pub save: bool,
    pub notes: BTreeMap<VarId, VariableNotes>,
    pub layout: Layout,
    /// `use`, `const` and other items of the body's own scope.
    pub items: Vec<Item>,
    pub blocks: Vec<Block>,
    /// The blocks in source order, so that types are inferred as they would be in the original.
    pub sequence: Vec<BlockId>,
    /// The script's start, then each `.await`.
    pub awaits: Vec<Await>,
    /// Each `#[background]` and `#[defer]`.
    pub backgrounds: Vec<Background>,
    /// What a save calls each variable that we made.
    pub keys: BTreeMap<VarId, String>,
    /// For the iterator of each `for` in a `Save` script, the variables that it is made from.
    pub cursors: BTreeMap<VarId, Vec<VarId>>,
    /// The expression that makes each cursor.
    pub cursor_texts: BTreeMap<VarId, String>,
    /// The variable of each chain of calls on `input!()` that a load evaluates again.
    pub chains: BTreeMap<VarId, Chain>,
    /// For the iterator of each `for`, the loop's pattern.
    pub loop_patterns: BTreeMap<VarId, String>,
    pub compounds: Vec<Compound>,
    /// Where each temporary is that an `.await` ends sooner than Rust does.
    pub temporaries: Vec<Span>,
    /// Whether a `?` can end the script.
    pub tries: bool,
    /// Where it calls itself by its bare name, if it does.
    pub own_call: Option<Span>,
}

pub struct Block {
    pub statements: Vec<Stmt>,
    /// What is in scope as it starts, outermost first.
    pub scope: Vec<InScope>,
    /// A load runs it too, with no input.
    pub reloaded: bool,
}

#[derive(Clone)]
pub enum InScope {
    Variable(VarId),
    /// The variable of a `let` that `cfg` removes, which format 1 took for real.
    Removed(VarId),
    /// A `macro_rules!`.
    Macro(Rc<Item>),
    /// The items of an inner block.
    Items(Rc<[Item]>),
    /// An item that a macro call seems to declare, which only that call's own block can see.
    MacroItem(Ident),
    Background(usize),
}

pub struct Await {
    pub written: Written,
    /// The block that only evaluates the awaited expression, if a load needs to enter there.
    pub build: Option<BlockId>,
    pub resume: BlockId,
    pub result: VarId,
}

/// A task that runs beside the script's later lines.
pub struct Background {
    pub written: Written,
    pub handle: Option<VarId>,
    /// The variables that are copied to build it.
    pub made_from: Vec<VarId>,
    /// The block that builds it, which hands nothing on.
    pub make: BlockId,
    pub next: BlockId,
}

/// A chain such as `input!().tuning().rest`. `lower/input` explains them.
pub struct Chain {
    /// What its value is saved under, if the input cannot be saved.
    pub key: String,
    /// The block that evaluates the expression that it stands in.
    pub block: BlockId,
}

impl Chain {
    /// The variable that ties the types of a chain's two copies together.
    pub fn types(id: VarId) -> Ident {
        hidden(&format!("chain_{id}"))
    }
}

/// A `+=`, or one of its kin, whose order of evaluation goes by its types.
pub struct Compound {
    pub operator: BinOp,
    /// The variables that hold the indices on its left, if those come first.
    pub indices: Vec<VarId>,
    pub risk: Risk,
}

/// Whether the result is wrong if the left side should come first, but the right side does.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Risk {
    None,
    /// Only if a call has an effect.
    Possible,
    /// The input, or a variable that the other side assigns to, is read at the wrong time.
    Certain,
}

impl Program {
    /// The name that a variable is saved by.
    pub fn key(&self, id: VarId) -> String {
        let name = || self.names.vars[id].name.unraw().to_string();
        self.keys.get(&id).cloned().unwrap_or_else(name)
    }

    pub fn name(&self) -> &Ident {
        &self.signature.ident
    }

    /// Whether each block gets this variable afresh, rather than from the block before.
    pub fn is_ambient(&self, id: VarId) -> bool {
        self.captured.contains(&id)
            || self.backgrounds.iter().any(|background| background.handle == Some(id))
    }

    /// The variables in scope as `block` starts, outermost first.
    pub fn variables_in_scope(&self, block: BlockId) -> impl Iterator<Item = VarId> {
        self.blocks[block].scope.iter().filter_map(|entry| match entry {
            InScope::Variable(id) => Some(*id),
            _ => None,
        })
    }

    /// A bit for each background task that runs while `block` does.
    pub fn backgrounds_in_scope(&self, block: BlockId) -> u64 {
        let bit = |entry: &InScope| {
            if let InScope::Background(background) = entry { 1 << background } else { 0 }
        };
        self.blocks[block].scope.iter().map(bit).sum()
    }
}
