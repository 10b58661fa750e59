//! `cargo live` in a copy of the checkout, with the edits that the manual suggests.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::rig::*;

const ROOK: &str = "checkout/demo/scripts/src/rook.rs";
const GOES_ON: &str = "Playing the new code";
const REFUSED: &str = "the old one plays on";
/// On a busy machine.
const LONGEST_BUILD: Duration = Duration::from_secs(300);

/// A copy of the checkout, and the desktop that its game runs on.
struct Studio(Desktop);

impl Studio {
    fn new() -> Self {
        let desktop = Desktop::new();
        fs::create_dir(desktop.path("checkout")).unwrap();
        let mut copy = desktop.command("cp", "-a .cargo Cargo.lock Cargo.toml crates demo tests");
        copy.arg(desktop.path("checkout")).current_dir(checkout());
        assert!(copy.status().unwrap().success());
        Self(desktop)
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = self.0.command(env!("CARGO"), arguments);
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("live-target");
        cargo.current_dir(self.0.path("checkout")).env("CARGO_TARGET_DIR", target);
        cargo
    }

    fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.0.read(file);
        assert!(text.contains(old), "{file} has no {old:?}");
        self.0.write(file, &text.replace(old, new));
    }

    /// Saves an edit, waits until the game says `answer`, and gives all that it has said since.
    fn edit(&self, (file, old, new): (&str, &str, &str), answer: &str) -> String {
        let known = self.0.read("errors").len();
        self.replace(file, old, new);
        let news = || self.0.read("errors")[known..].to_owned();
        wait_up_to(LONGEST_BUILD, "an answer", || {
            [GOES_ON, REFUSED].iter().any(|end| news().contains(end))
        });
        self.0.xdotool("search --sync --name Burr windowfocus --sync sleep 0.3");
        print!("{}", news());
        assert!(news().contains(answer));
        news()
    }

    /// Makes the edit of the manual's diff with this `number`, from 0.
    fn follow_manual(&self, number: usize) {
        let page = fs::read_to_string(checkout().join("docs/first-edits.md")).unwrap();
        let block = page.split("```diff\n--- ").nth(number + 1).unwrap().split("```").next();
        let (file, lines) = block.unwrap().split_once('\n').unwrap();
        let without = |mark: char| {
            let kept = lines.lines().filter(|line| !line.starts_with(mark));
            String::from_iter(kept.map(|line| format!("{}\n", &line[1..])))
        };
        self.edit((&format!("checkout/{file}"), &without('+'), &without('-')), GOES_ON);
    }
}

/// With `--nocapture`, it shows the time from each edit to play.
#[test]
#[ignore = "needs tests/run"]
fn the_fight_goes_on_in_each_edit_and_in_the_old_code_after_a_bad_one() {
    let studio = Studio::new();
    let desktop = &studio.0;
    // The rook flies too high to hurt, however long the builds take. Each entrance brings one ring.
    studio.replace(ROOK, "const LOW: f64 = 17.0;", "const LOW: f64 = 250.0;");
    studio.replace(ROOK, "const HIGH: f64 = 160.0;", "const HIGH: f64 = 250.0;");
    let entrance = "me.is(Flying).rest(0.6).await;";
    let gift = "spawn(Seed::loose(Kind::Ring, input!().hero, DVec2::ZERO)).await;";
    studio.replace(ROOK, entrance, &format!("{entrance}\n{gift}"));
    assert!(studio.cargo("live-build --quiet").status().unwrap().success());
    let mut game = studio.cargo("live --campaign 2 --trace ../live.csv");
    let errors = fs::File::create(desktop.path("errors")).unwrap();
    let game = Running(game.stderr(errors).spawn().unwrap());
    desktop.xdotool("search --sync --name Burr windowfocus --sync sleep 4");

    let typo = studio.edit((ROOK, "= me.is(Swooping)", "= me.is(Swoping)"), REFUSED);
    assert!(typo.contains("demo/scripts/src/rook.rs:") && typo.contains("`Swooping`"));
    studio.edit((ROOK, "Swoping", "Swooping"), GOES_ON);
    let top = "    loop {\n        // From the far side";
    let counting =
        "    let mut swoops = 0;\n    loop {\n        swoops += 1;\n        // From the far side";
    assert!(studio.edit((ROOK, top, counting), REFUSED).contains("#[save(default = ..)]"));
    studio.edit((ROOK, "let mut swoops", "#[save(default = 0)] let mut swoops"), "`swoops`");
    studio.follow_manual(0);
    studio.follow_manual(2);
    desktop.xdotool("keydown space sleep 1.5 keyup space");
    studio.follow_manual(1);
    desktop.xdotool("sleep 9");
    desktop.quit(game);

    // Each hand-over has kept the trace so far. The second was refused, so the third holds it too.
    let names = ["live.1.csv", "live.3.csv", "live.4.csv", "live.5.csv", "live.6.csv", "live.csv"];
    let traces = names.map(|name| Trace(desktop.read(name)));
    let frames = traces.iter().flat_map(|trace| trace.column("frame"));
    assert!(frames.enumerate().all(|(number, frame)| frame == number.to_string()));
    let [first, second, third, fourth, jumping, attacked] = &traces;
    assert_eq!(first.story("rings"), ["0", "1"]);
    for trace in [second, third, fourth, jumping] {
        assert_eq!(trace.story("rings"), ["1"], "no edit starts the fight again");
        assert!(trace.column("frame").len() > 30, "the game plays during a build");
    }
    let height = jumping.most("y") - jumping.least("y");
    assert!((135.0..150.0).contains(&height), "{height}");
    assert_eq!(attacked.story("mode")[..2], ["run", "hurt"]);
    assert!(!desktop.path("data").exists(), "edited rules set no records");
}
