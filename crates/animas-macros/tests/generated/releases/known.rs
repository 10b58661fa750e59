//! The known breaks, which `docs/design.md` lists: saves of the first release that are refused,
//! since they hold an await or a variable that the script does not have.

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Arm, Attribute, Block, Expr, Local, Stmt};

const REMOVED: &[&str] = &["#[cfg(any())]", "#[cfg(not(debug_assertions))]"];

fn without_spaces(syntax: impl ToTokens) -> String {
    syntax.to_token_stream().to_string().replace(' ', "")
}

fn is_removed(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| REMOVED.contains(&&*without_spaces(attribute)))
}

struct Finder(bool);

impl Visit<'_> for Finder {
    fn visit_arm(&mut self, arm: &Arm) {
        let pattern = without_spaces(&arm.pat);
        let body = arm.body.to_token_stream().to_string();
        let names =
            |name: &str| body.split(|c: char| !c.is_alphanumeric()).any(|word| word == name);
        let hides = |name: &str| pattern.contains(&format!("ifletSome({name})")) && names(name);
        self.0 |= (is_removed(&arm.attrs) && names("await")) || hides("n") || hides("hp");
        visit::visit_arm(self, arm);
    }

    fn visit_block(&mut self, block: &Block) {
        for pair in block.stmts.windows(2) {
            if let [Stmt::Expr(before, None), Stmt::Expr(Expr::Block(after), None)] = pair {
                self.0 |= without_spaces(before).contains(".await") && is_removed(&after.attrs);
            }
        }
        visit::visit_block(self, block);
    }

    fn visit_local(&mut self, local: &Local) {
        self.0 |= is_removed(&local.attrs);
        visit::visit_local(self, local);
    }
}

pub fn first_release_saved_more(body: &str) -> bool {
    let mut finder = Finder(false);
    finder.visit_file(&syn::parse_file(&format!("fn main() {body}")).unwrap());
    finder.0
}

#[test]
fn only_the_listed_kinds_are_known() {
    let with_arm = |arm: &str| {
        first_release_saved_more(&format!("{{ match ask(n).await {{ {arm}, _ => 0 }} }}"))
    };
    assert!(with_arm("#[cfg(any())] 1 => ask(1).await"));
    assert!(with_arm("x if let Some(n) = positive(x) => n"));
    assert!(!with_arm("x if let Some(n) = positive(x) => x"));
    assert!(with_arm("1 => { #[cfg(any())] let n = 1; n }"));
    assert!(with_arm("1 => { if n > 0 { ask(1).await; } #[cfg(any())] { note(1, hp); } n }"));
    assert!(!with_arm("1 => { ask(1).await; #[cfg(any())] { note(1, hp); } n }"));
    assert!(!with_arm("#[cfg(all())] 1 => ask(1).await"));
    assert!(!with_arm("#[cfg(any())] 1 => 1"));
    assert!(!with_arm("x if let Some(a) = positive(x) => ask(a).await"));
}
