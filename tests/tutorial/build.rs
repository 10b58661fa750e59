//! Follows docs/tutorial.md as a reader does, and writes out `src/main.rs` as it stands after each step.

use std::path::PathBuf;
use std::{env, fs};

const PAGE: &str = "../../docs/tutorial.md";

/// The reader's file, as items: runs of code between the blank lines that are outside any braces.
#[derive(Default)]
struct Program {
    items: Vec<String>,
}

impl Program {
    /// Adds the items of a `rust` block. A function replaces an earlier one of its name.
    fn add(&mut self, code: &str) {
        for item in items(code) {
            if let Some(name) = function_name(&item) {
                self.items.retain(|old| function_name(old) != Some(name));
            }
            self.items.push(item);
        }
    }

    /// Applies a `diff` block, whose old lines must stand in exactly one place.
    fn patch(&mut self, diff: &str) {
        let without = |mark: char| -> String {
            let lines = diff.lines().filter(|line| !line.starts_with(mark));
            lines.map(|line| format!("{}\n", &line[1..])).collect()
        };
        let old = without('+');
        let places: usize = self.items.iter().map(|item| item.matches(&old).count()).sum();
        assert_eq!(places, 1, "this diff must fit in exactly one place:\n{diff}");
        for item in &mut self.items {
            *item = item.replace(&old, &without('-'));
        }
    }

    fn without_tests(&self) -> String {
        self.items.iter().filter(|item| !item.starts_with("#[test]")).cloned().collect()
    }
}

fn items(code: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for paragraph in code.trim_end().split("\n\n") {
        match items.last_mut() {
            Some(item) if paragraph.starts_with(' ') => item.push_str(&format!("\n{paragraph}\n")),
            _ => items.push(format!("{paragraph}\n")),
        }
    }
    items
}

fn function_name(item: &str) -> Option<&str> {
    item.lines().find_map(|line| line.strip_prefix("fn ")?.split('(').next())
}

fn main() {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE).unwrap().replace('\r', "");
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let write = |name: &str, text: String| fs::write(folder.join(name), text).unwrap();

    let mut program = Program::default();
    for section in page.split("\n## ") {
        let Ok(step) = section.split('.').next().unwrap().parse::<u32>() else {
            assert!(!section.contains("```rust"), "all the Rust must be in numbered steps");
            continue;
        };
        for block in section.split("```").skip(1).step_by(2) {
            match block.split_once('\n') {
                Some(("rust", code)) => {
                    program.add(code);
                    write(&format!("step_{step}_before_diffs.rs"), program.without_tests());
                }
                Some(("diff", diff)) => program.patch(diff),
                _ => {}
            }
        }
        write(&format!("step_{step}.rs"), program.without_tests());
    }
    write("finished.rs", program.items.join("\n"));
}
