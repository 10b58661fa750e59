//! The tasks in a `priority`, a `join` or a `race` that a line spells out, so that a load can know
//! each by its text. If these names mean something else, no group takes the texts.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Expr, ExprCall, Token};

use crate::digest::{callee, digest, key};
use crate::one_line::one_line;
use crate::syntax::is_named;

/// A task, and the condition that chooses it.
pub struct Part {
    pub task: Expr,
    pub condition: Option<Expr>,
}

/// A slice of `animas::__private::Part` for the group that `task` is, or wraps.
pub fn describe(task: &Expr) -> TokenStream {
    let describe_part = |Part { task, condition }: Part| {
        let tokens = task.to_token_stream();
        let key = key(&tokens, digest(condition), 0, 0, callee(&tokens));
        let text = one_line(tokens);
        let parts = describe(&task);
        quote!(::animas::__private::Part { text: #text, key: #key, parts: #parts })
    };
    let parts = parts_of(task).unwrap_or_default().into_iter().map(describe_part);
    quote!(&[#(#parts),*])
}

fn name_of(call: &ExprCall) -> Option<String> {
    let Expr::Path(function) = &*call.func else { return None };
    Some(function.path.segments.last()?.ident.to_string())
}

fn together<'e>(tasks: impl IntoIterator<Item = &'e Expr>) -> Option<Vec<Part>> {
    Some(tasks.into_iter().map(|task| Part { task: task.clone(), condition: None }).collect())
}

/// The tasks of the group that `task` is, or wraps.
pub fn parts_of(task: &Expr) -> Option<Vec<Part>> {
    match task {
        Expr::Paren(inner) => parts_of(&inner.expr),
        Expr::Group(inner) => parts_of(&inner.expr),
        Expr::MethodCall(call) if call.method == "otherwise" => {
            let mut branches = branches_of(&call.receiver)?;
            branches.push(Part { task: call.args.first()?.clone(), condition: None });
            Some(branches)
        }
        Expr::MethodCall(call) => parts_of(&call.receiver),
        Expr::Call(call) => match name_of(call)?.as_str() {
            "join" | "race" | "join_with" | "race_with" => together(call.args.iter().take(2)),
            "join_all" | "race_all" => listed(call.args.first()?),
            "timeout" | "abort_when" | "skippable" | "repeat" | "interrupt"
            | "interrupt_or_end" => parts_of(call.args.last()?),
            _ => None,
        },
        _ => None,
    }
}

fn listed(tasks: &Expr) -> Option<Vec<Part>> {
    match tasks {
        Expr::Tuple(tuple) => together(&tuple.elems),
        Expr::Array(array) => together(&array.elems),
        Expr::Macro(call) if is_named(&call.mac, "vec") => together(
            &call.mac.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?,
        ),
        _ => None,
    }
}

/// The branches of `priority(..).or(..)`.
fn branches_of(chain: &Expr) -> Option<Vec<Part>> {
    let (mut branches, arguments) = match chain {
        Expr::MethodCall(call) if call.method == "or" => (branches_of(&call.receiver)?, &call.args),
        Expr::Call(call) if name_of(call)? == "priority" => (Vec::new(), &call.args),
        _ => return None,
    };
    branches.push(Part { task: arguments.last()?.clone(), condition: arguments.first().cloned() });
    Some(branches)
}
