//! The part that `#[script]` and `#[signal]` share: reading the signature, and recovering from an error.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{
    Error, FnArg, GenericArgument, GenericParam, Ident, ItemFn, LitBool, LitInt, LitStr,
    PathArguments, Result, ReturnType, Signature, Token, Type, TypeParamBound, parse_quote,
};

use crate::syntax::take_attributes;
use crate::tokens::{is_punct, leaves};

const WITHOUT_LIFETIME: &str = "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
                                Arc Box Id Option Rng String Time Vec Vec2 Vec3";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Script,
    Signal,
}

/// What the return type promises.
pub struct Promise {
    pub input: Type,
    /// A script's `Yield`, or a signal's `Out`.
    pub output: Type,
    /// A script's `Result`.
    pub result: Option<Type>,
    pub save: bool,
    pub options: Options,
}

/// The attribute's arguments.
#[derive(Default)]
pub struct Options {
    /// What a strict load goes by instead of the body's tokens.
    version: Option<u32>,
    /// The function's earlier names.
    was: Vec<String>,
    restart: bool,
    /// Whether each `#[cfg(..)]` that has been asked about holds.
    pub cfg_answers: Vec<bool>,
}

pub enum Expansion {
    Body(TokenStream),
    /// The macro must first know whether this `cfg` condition holds.
    Ask(TokenStream),
}

impl Promise {
    /// What a strict load knows the function's body by.
    pub fn outline(&self, of_tokens: impl FnOnce() -> String) -> String {
        self.options.version.map_or_else(of_tokens, |version| format!("version {version}"))
    }

    /// The fields of a `Description` that scripts and signals share.
    pub fn description(&self, function: &ItemFn, outline: &str) -> TokenStream {
        let Options { was, restart, .. } = &self.options;
        let name = function.sig.ident.to_string();
        let location = quote_spanned!(function.sig.ident.span()=> file: ::core::file!(), line: ::core::line!());
        quote!(name: #name, #location, outline: #outline, was: &[#(#was),*], restart: #restart,)
    }
}

/// The function's type and const parameters.
pub fn generic_names(signature: &Signature) -> impl Iterator<Item = &Ident> {
    signature.generics.params.iter().filter_map(|parameter| match parameter {
        GenericParam::Type(own) => Some(&own.ident),
        GenericParam::Const(own) => Some(&own.ident),
        GenericParam::Lifetime(_) => None,
    })
}

/// Replaces the function's body with what `body` makes of it. On an error, leaves a stub of the
/// promised type, so that its callers still compile.
pub fn expand_fn(
    kind: Kind,
    arguments: TokenStream,
    item: TokenStream,
    body: fn(&ItemFn, &Promise) -> Result<Expansion>,
) -> TokenStream {
    let parsed =
        syn::parse2(item.clone()).and_then(|function| Ok((promise(kind, &function)?, function)));
    let (mut promise, mut function): (Promise, ItemFn) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return error.into_compile_error(),
    };
    let expanded = check_input(&mut function, &mut promise).and_then(|()| {
        check_plain(&function)?;
        check_result(&promise)?;
        promise.options = options(kind, arguments.clone())?;
        body(&function, &promise)
    });
    function.sig.asyncness = None;
    for input in &mut function.sig.inputs {
        if let FnArg::Typed(typed) = input {
            take_attributes(&mut typed.attrs, "save");
        }
    }
    // An inner `#![..]` is written out with the others, above the function.
    function.attrs.iter_mut().for_each(|attribute| attribute.style = syn::AttrStyle::Outer);
    let ItemFn { attrs, vis, sig, .. } = &function;
    match expanded {
        Ok(Expansion::Body(body)) => quote!(#(#attrs)* #[allow(unused_mut)] #vis #sig { #body }),
        Ok(Expansion::Ask(condition)) => quote! {
            #[cfg(#condition)] #[::animas::script(__cfg(true), #arguments)] #item
            #[cfg(not(#condition))] #[::animas::script(__cfg(false), #arguments)] #item
        },
        Err(error) => {
            let stub = stub(&promise, &error);
            quote!(#(#attrs)* #[allow(warnings)] #vis #sig { #stub })
        }
    }
}

fn stub(Promise { input, output, result, .. }: &Promise, error: &Error) -> TokenStream {
    let error = error.to_compile_error();
    let output = match result {
        Some(result) => quote!(::animas::Status<#output, #result>),
        None => quote!(#output),
    };
    quote!(#error ::animas::constant::<#input, #output>(::core::unreachable!()))
}

fn options(kind: Kind, arguments: TokenStream) -> Result<Options> {
    let mut options = Options::default();
    let parser = syn::meta::parser(|meta| {
        match meta.path.require_ident()?.to_string().as_str() {
            "version" => options.version = Some(meta.value()?.parse::<LitInt>()?.base10_parse()?),
            "was" => options.was.push(meta.value()?.parse::<LitStr>()?.value()),
            "restart" if kind == Kind::Script => options.restart = true,
            // The latest answer comes first.
            "__cfg" => {
                let inside;
                syn::parenthesized!(inside in meta.input);
                let answers = Punctuated::<LitBool, Token![,]>::parse_terminated(&inside)?;
                options.cfg_answers.splice(..0, answers.iter().map(LitBool::value));
            }
            _ => {
                let restart = if kind == Kind::Script { ", `restart`" } else { "" };
                let message = format!(
                    "the arguments here are for saves: `was = \"old_name\"`{restart} and `version = 1`"
                );
                return Err(meta.error(message));
            }
        }
        Ok(())
    });
    parser.parse2(arguments)?;
    Ok(options)
}

/// Refuses `In = &World`, and mends the signature so that this is the only error.
fn check_input(function: &mut ItemFn, promise: &mut Promise) -> Result<()> {
    let Type::Reference(reference) = promise.input.clone() else { return Ok(()) };
    let could_elide = function.sig.inputs.iter().any(may_have_lifetime);
    if reference.mutability.is_none() && (reference.lifetime.is_some() || could_elide) {
        return Ok(());
    }
    let target = &reference.elem;
    promise.input = parse_quote!(::animas::Ref<#target>);
    struct Mend<'a>(&'a Type);
    impl syn::visit_mut::VisitMut for Mend<'_> {
        fn visit_assoc_type_mut(&mut self, binding: &mut syn::AssocType) {
            if binding.ident == "In" {
                binding.ty = self.0.clone();
            }
        }
    }
    syn::visit_mut::VisitMut::visit_return_type_mut(
        &mut Mend(&promise.input),
        &mut function.sig.output,
    );
    let target = crate::one_line::one_line(target.to_token_stream());
    let message = match reference.mutability {
        None => format!("write `Ref<{target}>`, which is borrowed afresh on each step"),
        Some(_) => format!(
            "an input cannot be `&mut`; read `Ref<{target}>` and ask for changes with `emit` or \
             `request`, or read `Ref<RefCell<{target}>>`"
        ),
    };
    Err(Error::new_spanned(reference, message))
}

/// Whether an argument of this type could lend its lifetime to the return type. Any name might hide one.
fn may_have_lifetime(argument: &FnArg) -> bool {
    let FnArg::Typed(typed) = argument else { return true };
    leaves(&typed.ty).iter().any(|token| match token {
        TokenTree::Ident(name) => !WITHOUT_LIFETIME.split(' ').any(|known| name == known),
        other => is_punct(Some(other), '&') || is_punct(Some(other), '\''),
    })
}

/// Refuses `Result = &str`. A reference to a type of the user's may have a `Deserialize`.
fn check_result(promise: &Promise) -> Result<()> {
    let is_str = |target: &Type| matches!(target, Type::Path(name) if name.path.is_ident("str"));
    match &promise.result {
        Some(Type::Reference(result)) if promise.save && is_str(&result.elem) => {
            Err(Error::new_spanned(
                result,
                "a script that has ended saves its result, and a load cannot make a reference; for text, \
             write `Cow<'static, str>`, or use an enum",
            ))
        }
        _ => Ok(()),
    }
}

fn check_plain(function: &ItemFn) -> Result<()> {
    if let Some(token) = function.sig.asyncness {
        return Err(Error::new(
            token.span,
            "remove `async`: this function returns a task, not a future",
        ));
    }
    match function.sig.inputs.first() {
        Some(FnArg::Receiver(receiver)) => Err(Error::new_spanned(
            receiver,
            "`self` is not supported here; take the value as an ordinary argument",
        )),
        _ => Ok(()),
    }
}

fn promise(kind: Kind, function: &ItemFn) -> Result<Promise> {
    let wanted = match kind {
        Kind::Script => "a script returns `impl Task<In = .., Yield = .., Result = ..>`",
        Kind::Signal => "a signal returns `impl SignalFn<In = .., Out = ..>`",
    };
    let blamed = match &function.sig.output {
        ReturnType::Type(_, ty) => ty.to_token_stream(),
        ReturnType::Default => function.sig.ident.to_token_stream(),
    };
    let traits = promised_traits(&function.sig.output);
    let binding = |name: &str| {
        let arguments = traits.iter().filter_map(|segment| match &segment.arguments {
            PathArguments::AngleBracketed(list) => Some(&list.args),
            _ => None,
        });
        let found = arguments.flatten().find_map(|argument| match argument {
            GenericArgument::AssocType(binding) if binding.ident == name => {
                Some(binding.ty.clone())
            }
            _ => None,
        });
        found.ok_or_else(|| Error::new_spanned(&blamed, format!("{wanted}; `{name}` is missing")))
    };
    Ok(Promise {
        input: binding("In")?,
        output: binding(if kind == Kind::Script { "Yield" } else { "Out" })?,
        result: (kind == Kind::Script).then(|| binding("Result")).transpose()?,
        save: traits.iter().any(|segment| segment.ident == "Save"),
        options: Options::default(),
    })
}

/// The last segment of each trait in `-> impl A + B`.
fn promised_traits(output: &ReturnType) -> Vec<&syn::PathSegment> {
    let ReturnType::Type(_, ty) = output else { return Vec::new() };
    let mut ty = &**ty;
    while let Type::Group(group) = ty {
        ty = &group.elem;
    }
    let Type::ImplTrait(promise) = ty else { return Vec::new() };
    let traits = promise.bounds.iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => bound.path.segments.last(),
        _ => None,
    });
    traits.collect()
}
