//! How the time to compile a script grows with its awaits: `cargo bench -p animas-macros`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{fs, io};

/// A program that steps and saves one script, which has variables, branches and `awaits` awaits.
fn program(awaits: usize) -> String {
    let lines = String::from_iter((0..awaits).map(|n| match n % 4 {
        0 => format!("total += until(when(|x, _| x > {n}), constant(total)).await;\n"),
        1 => format!("wait(millis({n})).showing(total).await;\n"),
        2 => format!("if total > {n} {{ during(millis({n}), lift(|x: i32| x)).await; }}\n"),
        _ => format!("while total < {n} {{ total += 1; one_step(total).await; }}\n"),
    }));
    format!(
        "use animas::prelude::*;

        #[script]
        fn long() -> impl Task<In = i32, Yield = i32, Result = i32> + Save {{
            let mut total = 0_i32;
            {lines}
            total
        }}

        fn main() {{
            let mut script = long();
            let status = script.step(Tick::FIRST, std::env::args().count() as i32);
            println!(\"{{status:?}} {{:?}}\", script.save());
        }}"
    )
}

/// The seconds that it takes to build `source` as the program of the crate at `root`.
fn build(root: &Path, profile: &str, source: &str) -> io::Result<f64> {
    fs::write(root.join("src/main.rs"), source)?;
    let start = Instant::now();
    let status = (Command::new(env!("CARGO")).args(["build", "--quiet", "--profile", profile]))
        .env("CARGO_INCREMENTAL", "0")
        .current_dir(root)
        .status()?;
    assert!(status.success(), "the program in {} does not compile", root.display());
    Ok(start.elapsed().as_secs_f64())
}

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("long-script");
    let animas = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("animas");
    fs::create_dir_all(root.join("src"))?;
    fs::write(
        root.join("Cargo.toml"),
        format!(
            "package = {{ name = 'long-script', edition = '2024' }}
            dependencies.animas = {{ path = {animas:?}, features = ['serde'] }}
            [workspace]"
        ),
    )?;
    // The dependencies are built first, and not timed.
    for profile in ["dev", "release"] {
        build(&root, profile, "fn main() {}")?;
    }
    println!("awaits,debug_s,release_s");
    for awaits in [10, 50, 100] {
        let source = program(awaits);
        let (debug, release) = (build(&root, "dev", &source)?, build(&root, "release", &source)?);
        println!("{awaits},{debug:.1},{release:.1}");
    }
    Ok(())
}
