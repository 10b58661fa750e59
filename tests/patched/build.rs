//! Copies the source of `tests/release-2`, and applies the diffs in `edits/` to the copy.

use std::path::{Path, PathBuf};
use std::{env, fs};

const RELEASED: &str = "../release-2/src";

fn main() {
    println!("cargo::rerun-if-changed=edits");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    for entry in walkdir::WalkDir::new(RELEASED) {
        let original = entry.unwrap().into_path();
        let copy = out.join(original.strip_prefix(RELEASED).unwrap());
        if original.is_dir() {
            fs::create_dir_all(copy).unwrap();
        } else {
            fs::write(copy, edited(&original)).unwrap();
        }
    }
    let module = format!("#[path = {:?}] mod game;", out.join("lib.rs"));
    fs::write(out.join("game.rs"), module).unwrap();
}

fn edited(original: &Path) -> String {
    let text = fs::read_to_string(original).unwrap();
    let diff = Path::new("edits").join(original.file_name().unwrap()).with_extension("diff");
    if !diff.exists() {
        return text;
    }
    let diff = fs::read_to_string(diff).unwrap();
    diffy::apply(&text, &diffy::Patch::from_str(&diff).unwrap()).unwrap()
}
