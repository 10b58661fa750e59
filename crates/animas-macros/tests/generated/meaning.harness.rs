// The fixed part of the program that `meaning.rs` builds. Its arguments are the guards that the
// compiler warned of, each as `BODY:TAG`. It prints each difference.

fn compare(name: &str, future: fn(i32) -> BoxedFuture, plain: fn(i32) -> Plain, saved: fn(i32) -> Saved) {
    let warned = Vec::from_iter(std::env::args());
    for round in 0..12 {
        let n = start_of(round);
        let rust = play_future(round, future(n));
        let fresh = || saved(n).collecting();
        let reloaded = play_script(round, fresh(), |script| {
            let bytes = script.save().unwrap();
            *script = fresh();
            script.load(&bytes).unwrap();
        });
        let runs = [
            ("plain", play_script(round, plain(n).collecting(), |_| ())),
            ("saved", play_script(round, fresh(), |_| ())),
            ("reloaded", reloaded),
        ];
        for (form, run) in runs {
            // A load makes copies of guards, which are dropped too.
            let counts = |seen: &&Seen| match seen {
                Seen::Dropped(..) if form == "reloaded" => false,
                Seen::Dropped(tag, number) => !warned.contains(&format!("{name}:{tag}")) || rust.undisturbed[*number],
                _ => true,
            };
            let [expected, got] = [&rust, &run].map(|run| Vec::from_iter(run.seen.iter().filter(counts)));
            if expected != got {
                println!("{name} differs as {form} in round {round}:\n  Rust   {expected:?}\n  script {got:?}");
            }
        }
    }
}
