//! `#[derive(Save)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{
    Attribute, Data, DataStruct, DeriveInput, Error, LitStr, Result, WherePredicate, parse_quote,
    parse_quote_spanned,
};

/// What the `#[save(..)]`s on a field or a type say.
#[derive(Default)]
struct Options {
    part: bool,
    skip: bool,
    restart: bool,
    was: Vec<String>,
}

fn options(attributes: &[Attribute]) -> Result<Options> {
    let mut options = Options::default();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("save")) {
        attribute.parse_nested_meta(|meta| {
            match meta.path.require_ident()?.to_string().as_str() {
                "part" => options.part = true,
                "skip" => options.skip = true,
                "restart" => options.restart = true,
                "was" => options.was.push(meta.value()?.parse::<LitStr>()?.value()),
                _ => {
                    return Err(
                        meta.error("write `part`, `skip`, `restart` or `was = \"old_name\"`")
                    );
                }
            }
            Ok(())
        })?;
    }
    Ok(options)
}

/// The pieces of an impl.
#[derive(Default)]
struct Pieces {
    bounds: Vec<WherePredicate>,
    shapes: Vec<TokenStream>,
    record: TokenStream,
    load: TokenStream,
}

fn of_struct(item: &DeriveInput, data: &DataStruct) -> Result<Pieces> {
    let mut pieces = Pieces::default();
    let mut members = Vec::new();
    let mut recorded = Vec::new();
    let mut loaded = Vec::new();
    for (field, member) in data.fields.iter().zip(data.fields.members()) {
        let Options { part, skip, restart, was } = options(&field.attrs)?;
        if skip {
            continue;
        }
        let names = Vec::from_iter(data.fields.iter().filter_map(|field| field.ident.as_ref()));
        if let Some(old) = was.iter().find(|old| names.iter().any(|name| name == old)) {
            return Err(Error::new_spanned(&field.ident, crate::syntax::name_in_use(old)));
        }
        let ty = &field.ty;
        let span = ty.span();
        let key =
            field.ident.as_ref().map_or_else(|| members.len().to_string(), ToString::to_string);
        pieces.shapes.extend(field.ident.is_some().then(|| quote!(::animas::Shape::named(#key))));
        let kind = if part {
            pieces.bounds.push(parse_quote_spanned!(span=> #ty: ::animas::Save));
            pieces.shapes.push(quote_spanned!(span=> <#ty as ::animas::Save>::SHAPE));
            quote!(::animas::__private::PartField)
        } else {
            pieces.bounds.push(parse_quote_spanned!(span=> #ty: ::animas::SaveData));
            quote!(::animas::__private::DataField)
        };
        let line = quote_spanned!(span=> ::core::line!());
        members.push(quote!(::animas::__private::Member { key: #key, line: #line, was: &[#(#was),*], restart: #restart }));
        recorded.push(quote!(&#kind(&self.#member)));
        loaded.push(quote!(&mut #kind(&mut self.#member)));
    }
    let name = item.ident.to_string();
    let was = options(&item.attrs)?.was;
    let place = quote_spanned!(item.ident.span()=> file: ::core::file!(), line: ::core::line!());
    let layout = quote! {
        &::animas::__private::Struct { name: #name, #place, was: &[#(#was),*], members: &[#(#members),*] }
    };
    pieces.record = quote!(writer.fields(#layout, &[#(#recorded),*]));
    pieces.load = quote!(reader.fields(#layout, &mut [#(#loaded),*]));
    Ok(pieces)
}

pub fn expand(mut item: DeriveInput) -> Result<TokenStream> {
    let Pieces { bounds, shapes, record, load } = match &item.data {
        Data::Struct(data) => of_struct(&item, data)?,
        Data::Enum(_) => Pieces {
            bounds: vec![parse_quote_spanned!(item.ident.span()=> Self: ::animas::SaveData)],
            shapes: Vec::new(),
            record: quote!(writer.write(self)),
            load: quote!(reader.data(self)),
        },
        Data::Union(data) => {
            return Err(Error::new(data.union_token.span, "a union cannot be saved"));
        }
    };
    let predicates = &mut item.generics.make_where_clause().predicates;
    predicates.push(parse_quote!(Self: ::core::clone::Clone));
    predicates.extend(bounds);
    let (generics, arguments, bounds) = item.generics.split_for_impl();
    let name = &item.ident;
    let label = name.to_string();
    let visited = quote!(::core::result::Result<(), ::animas::SaveError>);
    Ok(quote! {
        #[automatically_derived]
        impl #generics ::animas::Save for #name #arguments #bounds {
            const SHAPE: ::animas::Shape = ::animas::__private::shape_of_type(#label) #(.with(#shapes))*;

            fn visit(&mut self, archive: &mut ::animas::Archive<'_>) -> #visited {
                ::animas::__private::visit(self, archive)
            }

            fn record(&self, writer: &mut ::animas::__private::Writer) -> #visited {
                #record
            }

            fn restore(&mut self, reader: &mut ::animas::__private::Reader<'_, '_>) -> #visited {
                #load
            }
        }
    })
}
