//! The manual's Bevy page quotes code that is compiled and tested, and its output.

mod snippets;

const PAGE: &str = include_str!("../../../../docs/bevy.md");

const EXAMPLE: [&str; 16] = [
    include_str!("snippets.rs"),
    include_str!("../real-bevy/scene.rs"),
    include_str!("../../examples/guards/main.rs"),
    include_str!("../../examples/guards/roles.rs"),
    include_str!("../../examples/guards/save.rs"),
    include_str!("../../examples/guards/scripts.rs"),
    include_str!("../../examples/guards/story.txt"),
    include_str!("../../examples/keep/game.rs"),
    include_str!("../../examples/keep/model.rs"),
    include_str!("../../examples/keep/roles.rs"),
    include_str!("../../examples/keep/save.rs"),
    include_str!("../../examples/keep/senses.rs"),
    include_str!("../../examples/keep/tests.rs"),
    include_str!("../../examples/keep/scripts/defence.rs"),
    include_str!("../../examples/keep/scripts/director.rs"),
    include_str!("../../examples/keep/scripts/quest.rs"),
];

fn unindented(text: &str) -> String {
    text.lines().map(|line| format!("{}\n", line.trim())).collect()
}

/// The paragraphs of the Rust and text blocks in `page` that no such code has.
fn misquoted(page: &str) -> Vec<&str> {
    let example = unindented(&EXAMPLE.concat());
    let blocks = page.split("```").filter_map(|block| {
        block.strip_prefix("rust,ignore\n").or_else(|| block.strip_prefix("text\n"))
    });
    let paragraphs = blocks.flat_map(|block| block.split("\n\n"));
    paragraphs.filter(|paragraph| !example.contains(&unindented(paragraph))).collect()
}

#[test]
fn the_page_quotes_the_example() {
    assert_eq!(misquoted(PAGE), [""; 0]);
    assert_ne!(misquoted(&PAGE.replace("Thief!", "Fire!")), [""; 0]);
}
