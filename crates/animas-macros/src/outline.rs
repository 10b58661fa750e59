//! The hash that format-1 saves know a function's body by. It is frozen.

use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Stmt};

use crate::tokens::leaves;

/// A hash of a function body's names, operators and nesting of control flow, for the fingerprint of a save.
///
/// It leaves out what rustfmt may change (brackets, separators, imports), attributes, and numbers,
/// so that tuning a figure keeps saves valid. Changing this function breaks users' saves.
pub fn outline(body: &Block) -> String {
    struct Strip;
    impl VisitMut for Strip {
        fn visit_block_mut(&mut self, block: &mut Block) {
            block.stmts.retain(|statement| !matches!(statement, Stmt::Item(_)));
            visit_mut::visit_block_mut(self, block);
        }

        fn visit_local_init_mut(&mut self, init: &mut syn::LocalInit) {
            visit_mut::visit_local_init_mut(self, init);
            init.diverge.iter_mut().for_each(|(_, otherwise)| mark_end(otherwise));
        }

        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            visit_mut::visit_expr_mut(self, expr);
            match expr {
                Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr: number, .. })
                    if matches!(**number, Expr::Lit(_)) =>
                {
                    *expr = (**number).clone();
                }
                Expr::If(_)
                | Expr::Match(_)
                | Expr::Loop(_)
                | Expr::While(_)
                | Expr::ForLoop(_)
                | Expr::Block(syn::ExprBlock { label: Some(_), .. }) => mark_end(expr),
                _ => {}
            }
        }

        fn visit_attributes_mut(&mut self, attributes: &mut Vec<syn::Attribute>) {
            attributes.clear();
        }
    }
    fn mark_end(expr: &mut Expr) {
        *expr = Expr::Verbatim(quote!(#expr @));
    }
    let mut body = body.clone();
    Strip.visit_block_mut(&mut body);
    let words = leaves(body).into_iter().map(|token| token.to_string()).filter(|word| {
        !matches!(word.as_str(), "," | ";" | "|") && !word.starts_with(|c: char| c.is_ascii_digit())
    });
    format!("{:016x}", crate::digest::hash(words))
}

#[cfg(test)]
mod tests {
    use super::*;
    use syn::parse_quote;

    #[test]
    fn outline_sees_where_control_flow_ends() {
        let of = |source: String| outline(&syn::parse_str(&source).unwrap());
        for head in
            ["if a", "if a {} else", "loop", "while a", "for a in b", "'a:", "let A = a else"]
        {
            assert_ne!(
                of(format!("{{ {head} {{ f(); }}; g(); }}")),
                of(format!("{{ {head} {{ f(); g(); }}; }}")),
                "{head}"
            );
        }
    }

    #[test]
    fn outline_ignores_formatting_and_numbers_but_not_code() {
        let plain = outline(&parse_quote!({
            match f(1, |x| x) {
                A => g(),
                B => return,
            }
        }));
        let styled = parse_quote!({
            use a::b;
            #[allow(unused)]
            match f(-2, |x| x) {
                A => g(),
                B => {
                    return;
                }
            }
        });
        assert_eq!(outline(&styled), plain);
        assert_ne!(
            outline(&parse_quote!({
                match f(1, |x| -x) {
                    A => g(),
                    B => return,
                }
            })),
            plain
        );
    }
}
