//! `#[signal]`: lifts the receiver of each `.on(..)` out of the closure, to be built once and
//! stepped in its place.

mod describe;
mod feedback;
mod items;
mod sites;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Block, Error, Expr, ExprClosure, ItemFn, Pat, Result, Stmt, parse_quote};

use crate::names::{Names, Resolver};
use crate::signature::{Expansion, Promise};
use crate::tokens::{hidden, pairs};
use sites::{Reach, Site};

pub fn expand(function: &ItemFn, promise: &Promise) -> Result<Expansion> {
    let (setup, closure) = split(function)?;
    let mut input: Pat = closure.inputs.first().cloned().unwrap_or_else(|| parse_quote!(_));
    let mut body = body_of(closure);
    let items = items::take_nameable(&mut body);
    let first_rec = feedback::defer_inputs(&mut body)?;

    let mut names = Names::default();
    let mut resolver = Resolver::new(&mut names);
    let parameters = resolver.declare_parameter(&mut input);
    resolver.visit_block_mut(&mut body);
    let free = resolver.free;
    let inputs = &function.sig.inputs;
    feedback::check_order(&body, &names, parameters, &free, quote!(#inputs #(#setup)*))?;
    let sites = sites::lift(&mut body, &names)?;
    if let Some(first_rec) = first_rec {
        feedback::refuse_hidden_exits(&mut body, first_rec, &names, &promise.output);
    }

    let description = describe::describe(function, promise, &sites, &names);
    let built = pairs(&Vec::from_iter(sites.iter().map(|site| build(site, promise.save))));
    let prologue = prologue(&sites);
    let [source, state, tick] = ["AnimasSource", "sites", "tick"].map(hidden);
    let Promise { input: input_type, output, .. } = promise;
    let statements = &body.stmts;
    // The items come last, so that their copies of the closure's macros reach nothing else.
    let expansion = quote! {
        #(#setup)*
        #description
        {
            #[allow(non_shorthand_field_patterns, clippy::needless_return, clippy::needless_borrow, clippy::redundant_field_names)]
            return ::animas::__private::signal::<#source, #input_type, #output, _, _>(
                #built,
                move |#state, #tick, #input| {
                    #prologue
                    #(#statements)*
                },
            );
            #(#[allow(unused_macros)] #items)*
        }
    };
    Ok(Expansion::Body(names.restore(expansion)))
}

fn body_of(closure: &ExprClosure) -> Block {
    match &*closure.body {
        Expr::Block(inner) if inner.label.is_none() => inner.block.clone(),
        value => {
            Block { brace_token: Default::default(), stmts: vec![Stmt::Expr(value.clone(), None)] }
        }
    }
}

/// What each step does first: names the sites, and tells those that may be skipped.
fn prologue(sites: &[Site]) -> TokenStream {
    let names = Vec::from_iter((0..sites.len()).map(sites::name).map(|name| quote!(#name)));
    let each = sites.iter().zip(&names).enumerate().map(|(number, (site, name))| {
        let step = hidden(&format!("step_{number}"));
        let skippable = (site.reach != Reach::Always).then(|| {
            quote! {
                let mut #step = ::animas::__private::SiteStep::begin(#name);
                let #name = #step.site();
            }
        });
        let once = sites::once(number);
        let once = site.in_macro.then(|| quote!(let #once = ::animas::__private::OneStepATick;));
        quote!(#skippable #once)
    });
    let bound = pairs(&names);
    let state = hidden("sites");
    quote! {
        #[allow(unused_imports)]
        use ::animas::__private::{OnBorrowed as _, OnPair as _};
        let #bound = #state;
        #(#each)*
    }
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
    let Site { sf, items, .. } = site;
    let span = sf.span();
    let mut sf = quote_spanned!(span=> ::animas::__private::steppable(#sf));
    for scope in items.iter().rev() {
        sf = quote!({ #(#[allow(warnings)] #scope)* #sf });
    }
    if site.fed_back {
        sf = quote_spanned!(span=> ::animas::__private::fed_back(#sf));
    }
    if save {
        sf = quote_spanned!(span=> ::animas::__private::saveable(#sf));
    }
    let sf = match site.reach {
        Reach::Always => sf,
        Reach::AfterMacro => quote_spanned!(span=> ::animas::__private::AfterMacro::new(#sf)),
        Reach::Sometimes => quote_spanned!(span=> ::animas::__private::Sometimes::new(#sf)),
    };
    quote_spanned!(span=> ::animas::__private::Site::new(#sf))
}
