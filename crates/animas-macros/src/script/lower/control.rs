//! Branches and loops. Each method ends the current block, with its value sent to `dest`.

use syn::{BinOp, Block, Expr, parse_quote};

use super::Lower;
use super::jumps::{Dest, Target, target, unit};
use crate::script::marker::Marker;
use crate::script::program::BlockId;
use crate::syntax::{split_conjunction, waits};

pub(super) fn is_control_flow(expr: &Expr) -> bool {
    use Expr::{Block, Break, ForLoop, If, Loop, Match, Return, While};
    matches!(
        expr,
        Block(_) | If(_) | Match(_) | Loop(_) | While(_) | ForLoop(_) | Return(_) | Break(_)
    )
}

impl Lower<'_> {
    pub(super) fn tail(&mut self, expr: Expr, dest: &Dest) {
        match expr {
            _ if !waits(&expr) => self.send(expr, dest),
            Expr::Paren(inner) => self.tail(*inner.expr, dest),
            Expr::Group(inner) => self.tail(*inner.expr, dest),
            Expr::Block(inner) => self.labelled_block(inner, dest),
            Expr::If(branch) => {
                let nothing = unit(branch.if_token.span);
                let otherwise = branch.else_branch.map_or(nothing, |(_, otherwise)| *otherwise);
                self.branch(
                    *branch.cond,
                    |this| this.block(branch.then_branch, dest),
                    |this| this.tail(otherwise, dest),
                );
            }
            Expr::Match(choice) => self.choose(choice, dest),
            Expr::Loop(each) => self.repeat(each.label, dest, |this, again| {
                this.count_turn(each.loop_token.span);
                this.block(each.body, again);
            }),
            Expr::While(each) => self.while_loop(each, dest),
            Expr::ForLoop(each) => self.scoped(|this| this.for_loop(each, dest)),
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                self.tail(*value, &Dest::Return);
            }
            Expr::Break(syn::ExprBreak { expr: Some(value), label, break_token, .. }) => {
                match target(&self.targets, label.as_ref()) {
                    Some((outer, _)) => self.tail(*value, &outer),
                    None => {
                        self.fail(break_token.span, "this `break` has no loop or label to leave")
                    }
                }
            }
            Expr::Await(wait) if matches!(dest, Dest::Return) && self.own_call(&wait).is_some() => {
                self.tail_call(&wait);
            }
            _ => {
                let value = self.value(expr);
                self.send(value, dest);
            }
        }
    }

    fn labelled_block(&mut self, inner: syn::ExprBlock, dest: &Dest) {
        let label = inner.label.map(|label| label.name);
        self.targets.push(Target { label, is_loop: false, lowered: Some((dest.clone(), 0)) });
        self.block(inner.block, dest);
        self.targets.pop();
    }

    fn choose(&mut self, mut choice: syn::ExprMatch, dest: &Dest) {
        *choice.expr = self.value(*choice.expr);
        if choice.arms.iter().any(|arm| waits(&arm.body)) {
            self.mark_temporaries(&mut choice.expr);
        }
        for arm in &mut choice.arms {
            let body = self.in_place(|this| {
                this.declare(&arm.pat);
                this.tail((*arm.body).clone(), dest);
            });
            *arm.body = parse_quote!(#body);
        }
        self.end_with(Expr::Match(choice));
    }

    fn while_loop(&mut self, each: syn::ExprWhile, dest: &Dest) {
        let span = each.while_token.span;
        self.repeat(each.label, dest, |this, again| {
            this.count_turn(span);
            this.branch(
                *each.cond,
                |this| this.block(each.body, again),
                |this| this.send(unit(span), dest),
            );
        });
    }

    /// `if condition { yes } else { no }`, where the condition may be a chain of `let`s.
    fn branch(&mut self, condition: Expr, yes: impl FnOnce(&mut Self), no: impl FnOnce(&mut Self)) {
        let mut tests = Vec::new();
        split_conjunction(condition, &mut tests);
        if tests[1..].iter().any(waits) {
            let otherwise = self.new_block();
            self.chain(tests, Box::new(yes), otherwise);
            self.start(otherwise);
            return no(self);
        }
        tests[0] = self.value(tests[0].clone());
        let awaits_before = self.program.awaits.len();
        let yes = self.once_passed(&tests, yes);
        if self.program.awaits.len() > awaits_before {
            for test in &mut tests {
                if let Expr::Let(test) = test {
                    self.mark_temporaries(&mut test.expr);
                }
            }
        }
        let no = self.in_place(no);
        self.end_with(if_else(tests, yes, no));
    }

    /// Lowers the code that runs when `tests` pass, with their variables in scope.
    fn once_passed(&mut self, tests: &[Expr], lower: impl FnOnce(&mut Self)) -> Block {
        self.in_place(|this| {
            for test in tests {
                if let Expr::Let(test) = test {
                    this.declare(&test.pat);
                }
            }
            lower(this);
        })
    }

    /// Nests one `if` for each test that waits.
    fn chain(
        &mut self,
        mut tests: Vec<Expr>,
        yes: Box<dyn FnOnce(&mut Self) + '_>,
        otherwise: BlockId,
    ) {
        let next_waiting = tests[1..].iter().position(waits).map_or(tests.len(), |next| next + 1);
        let rest = tests.split_off(next_waiting);
        tests[0] = self.value(tests[0].clone());
        let yes = self.once_passed(&tests, |this| {
            if rest.is_empty() { yes(this) } else { this.chain(rest, yes, otherwise) }
        });
        let no = Marker::goto(otherwise);
        self.end_with(if_else(tests, yes, parse_quote!({ #no })));
    }

    /// A loop, whose `turn` is told where to go for the next one.
    pub(super) fn repeat(
        &mut self,
        label: Option<syn::Label>,
        dest: &Dest,
        turn: impl FnOnce(&mut Self, &Dest),
    ) {
        let head = self.new_block();
        self.continue_at(head);
        let label = label.map(|label| label.name);
        self.targets.push(Target { label, is_loop: true, lowered: Some((dest.clone(), head)) });
        turn(self, &Dest::Drop(head));
        self.targets.pop();
    }
}

fn if_else(tests: Vec<Expr>, yes: Block, no: Block) -> Expr {
    let and = |left: Expr, right: Expr| {
        Expr::Binary(syn::ExprBinary {
            attrs: vec![],
            left: Box::new(left),
            op: BinOp::And(Default::default()),
            right: Box::new(right),
        })
    };
    let mut branch: syn::ExprIf = parse_quote!(if true {} else #no);
    *branch.cond = tests.into_iter().reduce(and).expect("there is a test");
    branch.then_branch = yes;
    Expr::If(branch)
}
