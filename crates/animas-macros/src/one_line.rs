//! Prints an awaited expression for inspection. Snapshots of format 1 quote this text.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

/// An expression on one line, spaced much as rustfmt would, and the same under every compiler.
pub fn one_line(tokens: TokenStream) -> String {
    let mut line = Line::default();
    line.write(tokens);
    line.text.trim().to_owned()
}

#[derive(Default)]
struct Line {
    text: String,
    /// Whether the last token can end an operand, so that an operator after it is binary.
    after_operand: bool,
    in_closure_parameters: bool,
}

impl Line {
    fn write(&mut self, tokens: TokenStream) {
        let mut operator = String::new();
        for token in tokens {
            match token {
                TokenTree::Punct(punct) => {
                    operator.push(punct.as_char());
                    if punct.spacing() == Spacing::Alone || punct.as_char() == '\'' {
                        self.operator(&std::mem::take(&mut operator));
                    }
                }
                TokenTree::Group(group) => self.group(&group),
                word => {
                    let word = word.to_string();
                    let keyword =
                        ["as", "else", "if", "in", "match", "move", "mut"].contains(&&*word);
                    self.push(self.after_operand, &word, keyword, !keyword);
                }
            }
        }
    }

    fn group(&mut self, group: &Group) {
        let (open, close, padded) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")", false),
            Delimiter::Bracket => ("[", "]", false),
            Delimiter::Brace => ("{", "}", true),
            Delimiter::None => return self.write(group.stream()),
        };
        self.push(padded, open, padded, false);
        self.write(group.stream());
        self.text.truncate(self.text.trim_end_matches([' ', ',']).len());
        self.push(padded, close, false, true);
    }

    fn operator(&mut self, operator: &str) {
        match operator {
            "|" if self.in_closure_parameters || !self.after_operand => {
                self.in_closure_parameters ^= true;
                self.push(false, "|", !self.in_closure_parameters, false);
            }
            "," | ";" | ":" | "||" if operator != "||" || !self.after_operand => {
                self.push(false, operator, true, false);
            }
            "." | "::" | ".." | "..=" | "!" | "'" => self.push(false, operator, false, false),
            "?" => self.push(false, operator, false, true),
            _ => self.push(self.after_operand, operator, self.after_operand, false),
        }
    }

    fn push(&mut self, space_before: bool, text: &str, space_after: bool, ends_operand: bool) {
        if space_before && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
        self.text += text;
        if space_after {
            self.text.push(' ');
        }
        self.after_operand = ends_operand;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quote::ToTokens;
    use syn::Expr;

    #[test]
    fn one_line_spaces_as_rustfmt_does() {
        for source in [
            "until(jump(), ground_motion(x, s))",
            "wait(secs(-1.5) * 2).showing(Pose::Idle)",
            "run(&tuning, !done, 0..n, [1, 2], vec![a - b])",
            "task.map_output(move |(a, b)| Body { x: a / b })",
            "pick(|| if a >= b { a } else { b })",
        ] {
            let parsed: Expr = syn::parse_str(source).unwrap();
            assert_eq!(one_line(parsed.into_token_stream()), source);
        }
    }
}
