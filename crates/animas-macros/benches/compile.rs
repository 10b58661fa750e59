//! How the time to compile grows with a script's length and with the depth of its sub-scripts:
//! `cargo bench -p animas-macros [-- PROGRAM..]`. Add `--release` to time that profile instead.

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs, io};

const PROMISE: &str = "impl Task<In = i32, Yield = i32, Result = i32> + Save";

/// An await for each of `lines`, among branches. Half of them take a closure, or else a function.
fn body(lines: Range<usize>, closures: bool) -> String {
    let [test, rule] = if closures { ["|x, _| x > 1", "|x: i32| x"] } else { ["is_big", "same"] };
    let lines = String::from_iter(lines.map(|n| match n % 4 {
        0 => format!("total += until(when({test}), constant(total)).await;\n"),
        1 => format!("wait(millis({n})).showing(total).await;\n"),
        2 => format!("if total > {n} {{ during(millis({n}), lift({rule})).await; }}\n"),
        _ => format!("while total < {n} {{ total += 1; one_step(total).await; }}\n"),
    }));
    format!("let mut total = 0_i32; {lines} total")
}

fn flat(name: &str, lines: Range<usize>, closures: bool) -> String {
    format!("#[script] fn {name}() -> {PROMISE} {{ {} }}\n", body(lines, closures))
}

/// The baseline: the same body in an `async fn`, whose futures step the same tasks. It cannot be saved.
fn as_async(lines: Range<usize>) -> String {
    let body = body(lines, true).replace(".await", ".run().await");
    format!(
        "trait Run: Task<In = i32, Yield = i32> {{
            fn run(mut self) -> impl Future<Output = Self::Result> {{
                std::future::poll_fn(move |_| match self.step(Tick::FIRST, std::hint::black_box(1)) {{
                    Running(_) => Poll::Pending,
                    Done(result) => Poll::Ready(result),
                }})
            }}
        }}
        impl<T: Task<In = i32, Yield = i32>> Run for T {{}}
        use std::task::{{Context, Poll, Waker}};

        async fn top() -> i32 {{ {body} }}

        fn main() {{
            let status = std::pin::pin!(top()).poll(&mut Context::from_waker(Waker::noop()));
            println!(\"{{status:?}}\");
        }}"
    )
}

/// The same lines with closures, in `parts` sub-scripts of `length`.
fn split(parts: usize, length: usize) -> String {
    let part = |n: usize| flat(&format!("part_{n}"), n * length..(n + 1) * length, true);
    let awaits = String::from_iter((0..parts).map(|n| format!("part_{n}().await;")));
    let parts = String::from_iter((0..parts).map(part));
    format!("{parts} #[script] fn top() -> {PROMISE} {{ {awaits} 0 }}")
}

/// Levels of scripts, each of which awaits the one below three times.
fn nested(depth: usize) -> String {
    let level = |n: usize| {
        let name = if n == depth { "top".into() } else { format!("level_{n}") };
        let below = format!("level_{}()", n - 1);
        format!(
            "#[script] fn {name}() -> {PROMISE} {{
                abort_when(when(|x, _| x > 1), {below}).await;
                timeout(secs(2.0), {below}).await;
                {below}.await
            }}"
        )
    };
    let levels = String::from_iter((1..=depth).map(level));
    format!(
        "#[script] fn level_0() -> {PROMISE} {{ wait(secs(1.0)).showing(0).await; 0 }} {levels}"
    )
}

/// What every program starts with.
const PREAMBLE: &str = "
    #![allow(dead_code, unused_must_use)]
    use animas::prelude::*;

    fn is_big(x: i32, _: i32) -> bool { x > 1 }
    fn same(x: i32) -> i32 { x }
";

/// A program that steps, saves and loads the script `top`, which is among `scripts`.
fn program(scripts: &str) -> String {
    format!(
        "{scripts}

        fn main() {{
            let mut script = top();
            let status = script.step(Tick::FIRST, std::env::args().count() as i32);
            let loaded = script.save().and_then(|save| script.load(&save));
            println!(\"{{status:?}} {{loaded:?}}\");
        }}"
    )
}

/// The seconds that finished child processes have spent in user mode. Only Linux tells.
fn processor_time() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let hundredths = status.rsplit_once(')')?.1.split_whitespace().nth(13)?;
    Some(hundredths.parse::<f64>().ok()? / 100.0)
}

/// Builds `source` as the program of the crate at `root`.
fn build(root: &Path, profile: &str, source: &str) -> io::Result<()> {
    fs::write(root.join("src/main.rs"), source)?;
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--target-dir", "target", "--profile", profile])
        .env("CARGO_INCREMENTAL", "0")
        .current_dir(root)
        .status()?;
    assert!(status.success(), "the program in {} does not compile", root.display());
    Ok(())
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
    let mut programs = vec![
        ("flat-10", program(&flat("top", 0..10, true))),
        ("flat-100", program(&flat("top", 0..100, true))),
        ("flat-500", program(&flat("top", 0..500, true))),
        ("flat-500-no-closures", program(&flat("top", 0..500, false))),
        ("split-500", program(&split(10, 50))),
        ("async-100", as_async(0..100)),
        ("async-500", as_async(0..500)),
        ("nested-4", program(&nested(4))),
        ("nested-8", program(&nested(8))),
        ("nested-12", program(&nested(12))),
    ];
    let wanted = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    if let Some(word) = wanted.iter().find(|word| programs.iter().all(|(name, _)| name != word)) {
        return Err(io::Error::other(format!("there is no program called {word}")));
    }
    programs.retain(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name));

    let is_release = env::args().any(|word| word == "--release");
    let (profile, folder) = if is_release { ("release", "release") } else { ("dev", "debug") };
    let binary = root.join(format!("target/{folder}/long-script{}", env::consts::EXE_SUFFIX));
    // The dependencies are built first, and not timed.
    build(&root, profile, "fn main() {}")?;
    println!("program,seconds,processor_seconds,binary_mb");
    for (name, source) in programs {
        let start = Instant::now();
        let used_before = processor_time();
        build(&root, profile, &format!("{PREAMBLE}{source}"))?;
        let seconds = start.elapsed().as_secs_f64();
        let used =
            processor_time().zip(used_before).map(|(now, then)| format!("{:.1}", now - then));
        let megabytes = fs::metadata(&binary)?.len() as f64 / 1e6;
        println!("{name},{seconds:.1},{},{megabytes:.1}", used.unwrap_or_default());
    }
    Ok(())
}
