//! What each of Burr's packages may depend on.

use std::fs;
use std::path::{Path, PathBuf};

const PORTABLE: [&str; 5] = ["data", "levels", "scripts", "shell", "show"];

/// The source files under `folder` that name a way to the world outside.
fn impure_sources(folder: &Path) -> Vec<PathBuf> {
    const WAYS_OUT: [&str; 12] = [
        "fs::",
        "File::",
        "env::",
        "thread::",
        "Instant",
        "SystemTime",
        "UdpSocket",
        "ggrs",
        "minifb",
        "gilrs",
        "cpal",
        "println!",
    ];
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(impure_sources(&path));
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        if WAYS_OUT.iter().any(|way| source.contains(way)) {
            found.push(path);
        }
    }
    found
}

#[test]
fn only_the_front_end_sees_a_clock_a_socket_a_file_or_a_device() {
    assert!(!impure_sources(Path::new("src")).is_empty());
    for package in PORTABLE {
        assert_eq!(impure_sources(&Path::new(package).join("src")), [""; 0].map(PathBuf::from));
    }
}

/// Those of Burr's packages that `package` depends on.
fn dependencies(package: &str) -> Vec<&'static str> {
    let manifest = fs::read_to_string(Path::new(package).join("Cargo.toml")).unwrap();
    PORTABLE.into_iter().filter(|other| manifest.contains(&format!("\nburr-{other}"))).collect()
}

#[test]
fn an_edit_to_a_script_recompiles_neither_drawing_nor_level_parsing() {
    assert!(dependencies("data").is_empty());
    for package in ["levels", "scripts", "show"] {
        assert_eq!(dependencies(package), ["data"], "{package}");
    }
}
