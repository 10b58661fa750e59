//! `#[derive(Save)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Field, Ident, Result, parse_quote, parse_quote_spanned};

enum Kind {
    Data,
    Part,
    Skip,
}

fn kind_of(field: &Field) -> Result<Kind> {
    let Some(attribute) = field.attrs.iter().find(|attr| attr.path().is_ident("save")) else {
        return Ok(Kind::Data);
    };
    match attribute.parse_args::<Ident>() {
        Ok(word) if word == "part" => Ok(Kind::Part),
        Ok(word) if word == "skip" => Ok(Kind::Skip),
        _ => Err(Error::new_spanned(attribute, "write `#[save(part)]` or `#[save(skip)]`")),
    }
}

pub fn expand(mut item: DeriveInput) -> Result<TokenStream> {
    let name = &item.ident;
    let bounds = &mut item.generics.make_where_clause().predicates;
    bounds.push(parse_quote!(Self: ::core::clone::Clone));
    let (mut parts, mut visits) = (Vec::new(), Vec::new());
    match &item.data {
        Data::Struct(data) => {
            for (field, member) in data.fields.iter().zip(data.fields.members()) {
                let (ty, span) = (&field.ty, field.ty.span());
                let kind = kind_of(field)?;
                if let (Some(name), Kind::Data | Kind::Part) = (&field.ident, &kind) {
                    let name = name.to_string();
                    parts.push(quote!(::animas::Shape::named(#name)));
                }
                match kind {
                    Kind::Data => {
                        bounds.push(parse_quote_spanned!(span=> #ty: ::animas::SaveData));
                        visits.push(quote!(archive.data(&mut self.#member)?;));
                    }
                    Kind::Part => {
                        bounds.push(parse_quote_spanned!(span=> #ty: ::animas::Save));
                        parts.push(quote_spanned!(span=> <#ty as ::animas::Save>::SHAPE));
                        visits.push(quote!(::animas::Save::visit(&mut self.#member, archive)?;));
                    }
                    Kind::Skip => {}
                }
            }
        }
        Data::Enum(_) => {
            bounds.push(parse_quote_spanned!(name.span()=> Self: ::animas::SaveData));
            visits.push(quote!(archive.data(self)?;));
        }
        Data::Union(data) => {
            return Err(Error::new(data.union_token.span, "a union cannot be saved"));
        }
    }
    let (generics, arguments, bounds) = item.generics.split_for_impl();
    let label = name.to_string();
    Ok(quote! {
        #[automatically_derived]
        impl #generics ::animas::Save for #name #arguments #bounds {
            const SHAPE: ::animas::Shape = ::animas::Shape::named(#label) #(.with(#parts))*;

            fn visit(
                &mut self,
                archive: &mut ::animas::Archive<'_>,
            ) -> ::core::result::Result<(), ::animas::SaveError> {
                #(#visits)*
                ::core::result::Result::Ok(())
            }
        }
    })
}
