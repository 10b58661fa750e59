//! A switch copies no value that its lines only read.

use std::sync::Arc;

use super::*;

thread_local! {
    static CLONES: Cell<u32> = const { Cell::new(0) };
}

/// An item that counts its clones, and so those of a list that holds it.
#[derive(Debug, Serialize, Deserialize)]
struct Stone(usize);

impl Clone for Stone {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get() + 1);
        Self(self.0)
    }
}

impl Stone {
    fn number(&self) -> usize {
        self.0
    }
}

fn stones() -> Vec<Stone> {
    vec![Stone(0), Stone(1), Stone(2)]
}

/// Runs a script to its end, and gives its outputs and how many stones it cloned.
fn outputs_and_clones(mut script: impl Task<In = (), Yield = usize>) -> (Vec<usize>, u32) {
    CLONES.set(0);
    let outputs = std::iter::from_fn(|| script.step(Tick::FIRST, ()).running());
    (outputs.collect(), CLONES.get())
}

macro_rules! scripts {
    ($($save:ident)?) => {
        #[script]
        fn reading_a_variable() -> impl Task<In = (), Yield = usize, Result = ()> $(+ $save)? {
            let path = stones();
            for at in 0..3 {
                one_step(path[at].0 + path[at].number() + path.len()).await;
                one_step(format!("{:?}{}", path[at], path.len()).len()).await;
            }
        }

        #[script]
        fn reading_an_argument(path: Vec<Stone>) -> impl Task<In = (), Yield = usize, Result = ()> $(+ $save)? {
            for at in 0..3 {
                one_step(path[at].0 + path[at].number() + path.len()).await;
                one_step(format!("{:?}{}", path[at], path.len()).len()).await;
            }
        }

        #[script]
        fn moving_at_last(path: Vec<Stone>) -> impl Task<In = (), Yield = usize, Result = usize> $(+ $save)? {
            let mut at = 0;
            loop {
                if at == path.len() {
                    let moved = path;
                    return moved.len();
                }
                one_step(path[at].0).await;
                at += 1;
            }
        }

        #[script]
        fn calling_methods(stone: Stone) -> impl Task<In = (), Yield = usize, Result = ()> $(+ $save)? {
            one_step((&stone).number()).await;
            one_step(stone.number()).await;
        }
    };
}

#[cfg(feature = "serde")]
scripts!(Save);
#[cfg(not(feature = "serde"))]
scripts!();

#[test]
fn what_is_only_read_is_never_cloned() {
    let expected = (vec![3, 9, 5, 9, 7, 9], 0);
    assert_eq!(outputs_and_clones(reading_a_variable()), expected);
    assert_eq!(outputs_and_clones(reading_an_argument(stones())), expected);
}

#[test]
fn an_argument_is_cloned_only_on_the_path_that_moves_it() {
    assert_eq!(outputs_and_clones(moving_at_last(stones())), (vec![0, 1, 2], 3));
}

#[test]
fn an_unknown_method_costs_a_clone_unless_its_receiver_is_borrowed() {
    assert_eq!(outputs_and_clones(calling_methods(Stone(4))), (vec![4, 4], 1));
}

#[script]
fn deferring() -> impl Task<In = (), Yield = (), Result = usize> {
    let path = stones();
    let name = String::from("stone");
    for at in 0..3 {
        #[defer]
        emit((name, path[at].0 + path.len()));
        #[background]
        constant(path[at].number());
        one_step(()).await;
    }
    name.len() + path.len()
}

#[test]
fn a_defer_or_a_background_task_does_not_clone_what_it_only_reads() {
    CLONES.set(0);
    let steps = trace(deferring().collecting::<(String, usize)>(), [(); 4]);
    let events = steps.iter().flat_map(|(_, events)| events).map(|(_, number)| *number);
    assert_eq!(Vec::from_iter(events), [3, 4, 5]);
    assert_eq!(steps[3].0, Done(8));
    assert_eq!(CLONES.get(), 0);
}

#[script]
fn coercing(
    whole: Arc<[u8; 2]>,
    pair: (Arc<[u8; 3]>, u8),
) -> impl Task<In = (), Yield = usize, Result = ()> {
    fn length(list: Arc<[u8]>) -> usize {
        list.len()
    }
    one_step(length(whole)).await;
    one_step(length(pair.0)).await;
}

#[test]
fn a_clone_is_coerced_as_its_original_would_be() {
    let script = coercing(Arc::new([0; 2]), (Arc::new([0; 3]), 0));
    assert_eq!(outputs_and_clones(script).0, [2, 3]);
}
