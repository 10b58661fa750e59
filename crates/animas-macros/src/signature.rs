//! The part that `#[script]` and `#[signal]` share: reading the signature, and recovering from an error.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{
    Error, FnArg, GenericArgument, ItemFn, LitInt, MetaNameValue, PathArguments, Result,
    ReturnType, Type, TypeParamBound,
};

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
    /// The attribute's `version`, which saves go by instead of the body's tokens.
    pub version: Option<u32>,
}

impl Promise {
    /// What a save knows the function's body by.
    pub fn outline(&self, of_tokens: impl FnOnce() -> String) -> String {
        self.version.map_or_else(of_tokens, |version| format!("version {version}"))
    }
}

/// Replaces the function's body with what `body` makes of it. On an error, leaves a stub of the
/// promised type, so that its callers still compile.
pub fn expand_fn(
    kind: Kind,
    arguments: TokenStream,
    item: TokenStream,
    body: fn(&ItemFn, &Promise) -> Result<TokenStream>,
) -> TokenStream {
    let mut function: ItemFn = match syn::parse2(item) {
        Ok(function) => function,
        Err(error) => return error.into_compile_error(),
    };
    let mut promise = match promise(kind, &function) {
        Ok(promise) => promise,
        Err(error) => return error.into_compile_error(),
    };
    let expanded = check_plain(&function).and_then(|()| {
        promise.version = version(arguments)?;
        body(&function, &promise)
    });
    function.sig.asyncness = None;
    // An inner `#![..]` is written out with the others, above the function.
    function.attrs.iter_mut().for_each(|attribute| attribute.style = syn::AttrStyle::Outer);
    let ItemFn { attrs, vis, sig, .. } = &function;
    match expanded {
        Ok(body) => quote!(#(#attrs)* #[allow(unused_mut)] #vis #sig { #body }),
        Err(error) => {
            let (error, Promise { input, output, result, .. }) =
                (error.into_compile_error(), promise);
            let output =
                result.map_or(quote!(#output), |result| quote!(::animas::Status<#output, #result>));
            quote! {
                #(#attrs)* #[allow(warnings)] #vis #sig {
                    #error
                    ::animas::constant::<#input, #output>(::core::unreachable!())
                }
            }
        }
    }
}

fn version(arguments: TokenStream) -> Result<Option<u32>> {
    if arguments.is_empty() {
        return Ok(None);
    }
    let number = syn::parse2::<MetaNameValue>(arguments.clone())
        .ok()
        .filter(|pair| pair.path.is_ident("version"))
        .and_then(|pair| {
            syn::parse2::<LitInt>(pair.value.into_token_stream()).ok()?.base10_parse().ok()
        });
    let message = "the only argument here is a version for saves, as in `version = 1`";
    number.map(Some).ok_or_else(|| Error::new_spanned(arguments, message))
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
    let (wanted, place) = (
        match kind {
            Kind::Script => "a script returns `impl Task<In = .., Yield = .., Result = ..>`",
            Kind::Signal => "a signal returns `impl SignalFn<In = .., Out = ..>`",
        },
        match &function.sig.output {
            ReturnType::Type(_, ty) => ty.to_token_stream(),
            ReturnType::Default => function.sig.ident.to_token_stream(),
        },
    );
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
        found.ok_or_else(|| Error::new_spanned(&place, format!("{wanted}; `{name}` is missing")))
    };
    Ok(Promise {
        input: binding("In")?,
        output: binding(if kind == Kind::Script { "Yield" } else { "Out" })?,
        result: (kind == Kind::Script).then(|| binding("Result")).transpose()?,
        save: traits.iter().any(|segment| segment.ident == "Save"),
        version: None,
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
