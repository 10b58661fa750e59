//! Pins the message for each usual mistake. `TRYBUILD=overwrite` accepts new wording.

#[test]
fn each_mistake_gets_its_message() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn each_mistake_gets_one_error() {
    let files = std::fs::read_dir("tests/ui").unwrap().map(|entry| entry.unwrap().path());
    let messages: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|kind| kind == "stderr")).collect();
    assert!(messages.len() >= 12);
    for path in messages {
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(!text.contains("$DIR"), "{} belongs in `generated/mistakes.rs`", path.display());
        assert_eq!(
            text.lines().filter(|line| line.starts_with("error")).count(),
            1,
            "{}",
            path.display()
        );
    }
}
