//! The guide at the top of each public module.

use std::fs::{read_dir, read_to_string};

/// The functions that a module exports and its guide does not link to.
fn unlisted(module: &str) -> Vec<&str> {
    let (guide, exports) = module.split_once("\npub use ").expect("it exports something");
    let words = exports.split([' ', '\n', '{', '}', ',', ';']);
    let names = words.filter_map(|word| word.rsplit("::").next());
    names
        .filter(|name| name.starts_with(char::is_lowercase) && !["pub", "use"].contains(name))
        .filter(|name| !guide.contains(&format!("[`{name}`]")))
        .filter(|name| !guide.contains(&format!("(macro@{name})")))
        .collect()
}

#[test]
fn each_guide_lists_every_function_of_its_module() {
    assert_eq!(unlisted("//! [`wait`]\npub use crate::task::{Task, wait, race};"), ["race"]);
    for file in read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/topics")).unwrap() {
        let path = file.unwrap().path();
        assert_eq!(unlisted(&read_to_string(&path).unwrap()), [""; 0], "{}", path.display());
    }
}
