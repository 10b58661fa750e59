//! `#[signal]`: lifts the receiver of each `.on(..)` out of the closure, to be built once and
//! stepped in its place.

mod feedback;
mod sites;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Block, Error, Expr, ExprClosure, ItemFn, Pat, Result, Stmt, parse_quote};

use crate::names::{Names, Resolver, VarSet};
use crate::outline::outline;
use crate::signature::Promise;
use crate::tokens::hidden;
pub(crate) use feedback::PEEK;
use sites::Site;

pub fn expand(function: &ItemFn, promise: &Promise) -> Result<TokenStream> {
    let (setup, closure) = split(function)?;
    let mut input: Pat = closure.inputs.first().cloned().unwrap_or_else(|| parse_quote!(_));
    let mut body: Block = match &*closure.body {
        Expr::Block(inner) if inner.label.is_none() => inner.block.clone(),
        value => {
            Block { brace_token: Default::default(), stmts: vec![Stmt::Expr(value.clone(), None)] }
        }
    };
    // The receivers are built outside the closure, and may name its constants and imports.
    let items: Vec<Stmt> =
        body.stmts.extract_if(.., |statement| is_nameable_item(statement)).collect();
    feedback::defer_inputs(&mut body)?;

    let mut names = Names::default();
    let mut resolver = Resolver::new(&mut names);
    resolver.declare(&mut input);
    resolver.visit_block_mut(&mut body);
    let free = resolver.free;
    let inputs = &function.sig.inputs;
    feedback::check_order(&body, &names, &free, quote!(#inputs #(#setup)*))?;
    let sites = sites::lift(&mut body, &names)?;

    let built: Vec<_> = sites.iter().map(|site| build(site, promise.save)).collect();
    let bound: Vec<_> = (0..sites.len()).map(sites::name).map(|name| quote!(#name)).collect();
    let skippable = (0..sites.len()).filter(|site| sites[*site].conditional).map(sites::name);
    let (built, bound) = (pairs(&built), pairs(&bound));
    let [source, state, tick] = ["AnimasSource", "sites", "tick"].map(hidden);
    let outline =
        format!("{} {}", function.sig.ident, promise.outline(|| outline(&function.block)));
    let (Promise { input: input_type, output, .. }, statements) = (promise, &body.stmts);
    let expansion = quote! {
        #(#setup)*
        struct #source;
        impl ::animas::__private::Outline for #source {
            const OUTLINE: &'static str = #outline;
        }
        {
            #(#items)*
            #[allow(non_shorthand_field_patterns, clippy::needless_return, clippy::needless_borrow, clippy::redundant_field_names)]
            return ::animas::__private::signal::<#source, #input_type, #output, _, _>(
                #built,
                move |#state, #tick, #input| {
                    #[allow(unused_imports)]
                    use ::animas::__private::{OnBorrowed as _, OnPair as _};
                    let #bound = #state;
                    #(#skippable.not_yet_reached();)*
                    #(#statements)*
                },
            );
        }
    };
    Ok(names.restore(expansion, &VarSet::new()))
}

/// Any item but a `macro_rules!`, which may read the variables above it and so has to stay put.
fn is_nameable_item(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Item(item) if !matches!(item, syn::Item::Macro(_)))
}

/// The statements that run once, and the closure that follows them.
fn split(function: &ItemFn) -> Result<(&[Stmt], &ExprClosure)> {
    match function.block.stmts.split_last() {
        Some((Stmt::Expr(Expr::Closure(closure), None), _)) if closure.inputs.len() > 1 => {
            Err(Error::new_spanned(
                &closure.inputs,
                "a signal has one input; take a tuple, as in `|(a, b)|`",
            ))
        }
        Some((Stmt::Expr(Expr::Closure(closure), None), setup)) => Ok((setup, closure)),
        last => Err(Error::new(
            last.map_or(function.block.span(), |(last, _)| last.span()),
            "a signal ends with a closure from its input to its output, as in `|x| integral(0.0).on(x)`",
        )),
    }
}

fn build(site: &Site, save: bool) -> TokenStream {
    let (sf, span) = (&site.sf, site.sf.span());
    let mut sf = quote_spanned!(span=> ::animas::__private::steppable(#sf));
    if site.fed_back {
        sf = quote_spanned!(span=> ::animas::__private::fed_back(#sf));
    }
    if save {
        sf = quote_spanned!(span=> ::animas::__private::saveable(#sf));
    }
    if site.conditional {
        sf = quote_spanned!(span=> ::animas::__private::Sometimes::new(#sf));
    }
    quote_spanned!(span=> ::animas::__private::Site::new(#sf))
}

/// `items` as a balanced tree of pairs.
fn pairs(items: &[TokenStream]) -> TokenStream {
    match items {
        [] => quote!(()),
        [only] => only.clone(),
        _ => {
            let (left, right) = items.split_at(items.len() / 2);
            let (left, right) = (pairs(left), pairs(right));
            quote!((#left, #right))
        }
    }
}
