//! What a library user can ask of a run: progress, threads, a memory limit and cancelling.

use bitdp::{ErrorKind, Options};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

bitdp::bitdp!("specs/king.bdp");
bitdp::bitdp!("specs/board_game.bdp");
bitdp::bitdp!("specs/elevator_rides.bdp");
bitdp::bitdp!("specs/grouping.bdp");
bitdp::bitdp!("specs/tsp.bdp");

type Solve = fn(&Options) -> Result<String, bitdp::Error>;

fn square(n: usize) -> String {
    format!("{n}\n{}", crate::support::matrix(n, n, |r, c| (r * c * 7 + r + c) % 19))
}

/// Specs of different plans, each on an input that takes some work.
const SOLVES: [(&str, Solve); 4] = [
    ("king", |options| Ok(king::solve_with(&"14 40".parse()?, options)?.to_string())),
    ("board_game", |options| Ok(board_game::solve_with(&"3 8 0".parse()?, options)?.to_string())),
    ("grouping", |options| Ok(grouping::solve_with(&square(12).parse()?, options)?.to_string())),
    ("tsp", |options| Ok(tsp::solve_with(&square(12).parse()?, options)?.to_string())),
];

#[test]
fn threads_do_not_change_an_answer() {
    for (name, solve) in SOLVES {
        let answers = [1, 0, 5].map(|threads| solve(&Options::new().threads(threads)).unwrap());
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{name}: {answers:?}");
    }
}

#[test]
fn progress_rises_towards_one() {
    let reports = Arc::<Mutex<Vec<f64>>>::default();
    let shared = reports.clone();
    let options = Options::new().threads(1).on_progress(move |done| shared.lock().unwrap().push(done));
    assert_eq!(SOLVES[0].1(&options), SOLVES[0].1(&Options::new()));
    let reports = reports.lock().unwrap();
    assert!(reports.len() > 5 && reports.is_sorted(), "{reports:?}");
    assert!((0.0..0.2).contains(&reports[0]) && (0.8..=1.0).contains(&reports[reports.len() - 1]), "{reports:?}");
}

#[test]
fn a_memory_limit_refuses_only_what_does_not_fit() {
    for (name, solve) in SOLVES {
        let refusal = solve(&Options::new().memory_limit(1 << 10)).expect_err(name);
        assert_eq!(refusal.kind(), ErrorKind::Memory, "{name}");
        assert!(refusal.to_string().contains("1.0 KiB is available"), "{name}: {refusal}");
        assert_eq!(solve(&Options::new().memory_limit(1 << 28)), solve(&Options::new()), "{name}");
    }
}

#[test]
fn a_set_flag_cancels() {
    for (name, solve) in SOLVES {
        let error = solve(&Options::new().cancel_on(Arc::new(true.into()))).expect_err(name);
        assert_eq!(error.kind(), ErrorKind::Cancelled, "{name}");
    }
}

#[test]
fn work_can_be_cancelled_halfway_and_done_again() {
    let (flag, furthest) = (Arc::<AtomicBool>::default(), Arc::<Mutex<f64>>::default());
    let (setter, noted) = (flag.clone(), furthest.clone());
    let options = Options::new().cancel_on(flag.clone()).on_progress(move |done| {
        *noted.lock().unwrap() = done;
        setter.fetch_or(done > 0.3, Relaxed);
    });
    assert_eq!(SOLVES[0].1(&options).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!((0.3..0.7).contains(&*furthest.lock().unwrap()));
    flag.store(false, Relaxed);
    assert_eq!(SOLVES[0].1(&options.on_progress(drop)), SOLVES[0].1(&Options::new()));
}

#[test]
fn a_panic_in_the_progress_function_reaches_the_caller_from_any_thread() {
    let input = elevator_rides::Input { n: 18, x: 10, w: vec![3; 18] };
    for threads in [1, 2, 4] {
        let reports = AtomicUsize::new(0);
        let options =
            Options::new().threads(threads).on_progress(move |_| assert_ne!(reports.fetch_add(1, Relaxed), 6));
        assert!(catch_unwind(AssertUnwindSafe(|| elevator_rides::solve_with(&input, &options))).is_err());
    }
    assert_eq!(elevator_rides::solve(&input).unwrap().value(), 6);
}
