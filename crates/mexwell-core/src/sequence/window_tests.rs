//! Runs in constant memory against runs that keep all values.

use fastrand::Rng;

use super::{Proof, Saved, Sequence, SequenceJob, Trace};
use crate::budget::Budget;
use crate::rules::{Game, Heap};

/// So small that many windows overflow, and are widened.
const REACH: usize = 1100;

fn game(text: &str) -> Game {
    Game::parse_heap_game(text).unwrap()
}

fn windowed(game: &Game, last_heap: Option<u64>, reach: usize, threads: usize) -> Sequence {
    let job = SequenceJob::new(game, last_heap.map(Heap)).computing_all().with_window(reach);
    job.run(&Budget::default().with_threads(threads), |_| {}).unwrap()
}

#[test]
fn a_window_gives_what_keeping_all_values_does() {
    let mut random = Rng::with_seed(6);
    let codes = (0..60).map(|_| format!("{}.{:03o}", random.choice([0, 4]).unwrap(), random.u32(..512)));
    let mut had_windows = 0;
    for game in codes
        .chain(["0.104", "0.106", "0.454", "0.161", "0.56", "4.404"].map(String::from))
        .map(|code| game(&code))
    {
        let threads = 1 + had_windows % 2;
        let (kept, slid) =
            (windowed(&game, Some(40_001), usize::MAX, 1), windowed(&game, Some(40_001), REACH, threads));
        assert_eq!((slid.checksum(), slid.largest()), (kept.checksum(), kept.largest()), "{game}");
        assert_eq!(
            slid.rare_heaps().map(|rare| rare.heaps),
            kept.rare_heaps().map(|rare| rare.heaps),
            "{game}"
        );
        assert!(slid.values().zip(kept.values()).all(|(slid, kept)| slid == kept), "{game}");
        if let Some((pattern, _)) = kept.proved().filter(|_| slid.proved().is_some()) {
            assert_eq!(slid.seen(), Some(pattern), "{game}");
            assert_eq!(slid.value(Heap(1 << 40)), kept.value(Heap(1 << 40)), "{game}");
        }
        had_windows += usize::from(slid.dropped.is_some());
    }
    assert!(had_windows >= 20, "only {had_windows} games had a window");
}

#[test]
fn a_window_proves_the_published_periods() {
    for (code, preperiod, period) in
        [("0.127", 46_578, 4), ("0.16", 105_351, 149_459), ("0.56", 326_640, 144)]
    {
        let (pattern, proof) = windowed(&game(code), None, REACH, 2).proved().unwrap();
        assert_eq!((pattern.preperiod.0, pattern.period), (preperiod, period), "{code}");
        assert!(proof == Proof::Window || code == "0.127", "{code}");
    }
}

#[test]
fn a_late_rare_heap_is_never_passed_over() {
    let game = game("0.6");
    let slid = windowed(&game, Some(120_000), REACH, 1);
    assert_eq!((slid.rare_heaps().unwrap().heaps.last(), slid.proved()), (Some(&Heap(20_627)), None));
    assert_eq!(slid.checksum(), windowed(&game, Some(120_000), usize::MAX, 1).checksum());
}

fn trace_of(sequence: &Sequence) -> Trace {
    let Saved::Trace(trace) = sequence.saved() else { panic!("{} has no window", sequence.game) };
    trace
}

fn resuming(game: &Game, last_heap: Option<u64>, trace: Trace) -> SequenceJob {
    SequenceJob::new(game, last_heap.map(Heap)).with_window(REACH).resuming_trace(trace)
}

fn run(job: SequenceJob) -> Sequence {
    job.run(&Budget::default().with_threads(2), |_| {}).unwrap()
}

#[test]
fn a_run_goes_on_from_any_stage_and_is_stated_until_it_is_confirmed() {
    for game in ["0.106", "0.454", "4.404", "0.174"].map(game) {
        let (mut traces, kept) = (Vec::new(), windowed(&game, Some(300_000), usize::MAX, 1));
        let job = SequenceJob::new(&game, Some(Heap(250_001))).with_window(REACH);
        let watched = job.run(&Budget::default(), |stage| match stage.saved() {
            Saved::Trace(trace) => traces.push(trace),
            Saved::Values(_) => traces.clear(),
        });
        for trace in [traces.swap_remove(traces.len() / 2), trace_of(&watched.unwrap())] {
            let job = resuming(&game, Some(300_000), trace.clone());
            let (stated, confirmed) = (run(job.clone()), run(job.confirming()));
            assert!(
                stated.stated_up_to() > Some(Heap(trace.first_heaps)) && confirmed.stated_up_to().is_none()
            );
            for resumed in [&stated, &confirmed] {
                assert_eq!(
                    (resumed.checksum(), resumed.largest()),
                    (kept.checksum(), kept.largest()),
                    "{game}"
                );
            }
            trace_of(&stated).confirm(&game, 0..usize::MAX, &Budget::default()).unwrap();
            let listed = run(SequenceJob::new(&game, Some(Heap(300_000))).resuming_trace(trace));
            assert!(
                listed.values().eq(kept.values()) && listed.stated_up_to() == stated.stated_up_to(),
                "{game}"
            );
        }
    }
}

#[test]
fn a_run_that_ends_before_its_trace_keeps_it() {
    let game = game("0.454");
    let trace = trace_of(&windowed(&game, Some(200_000), REACH, 1));
    for last_heap in [100, 100_000] {
        let short = run(resuming(&game, Some(last_heap), trace.clone()));
        assert_eq!((short.stated_up_to(), trace_of(&short)), (None, trace.clone()));
        assert_eq!(short.checksum(), windowed(&game, Some(last_heap), usize::MAX, 1).checksum());
    }
    let listed = run(SequenceJob::new(&game, Some(Heap(200_000))).resuming_trace(trace.clone()));
    assert_eq!((listed.values().count(), trace_of(&listed)), (200_001, trace));
}

#[test]
fn a_resumed_run_proves_the_least_period_and_preperiod() {
    let game = game("0.56");
    for last_heap in [200_000, 340_000, 700_000] {
        let mut trace = trace_of(&windowed(&game, Some(last_heap), REACH, 1));
        // With the last snapshot but one gone, nothing tells that an earlier one has come again already.
        trace.snapshots.remove(trace.snapshots.len() - 2);
        let (pattern, _) = run(resuming(&game, None, trace)).proved().unwrap();
        assert_eq!((pattern.preperiod.0, pattern.period), (326_640, 144));
    }
}

#[test]
fn a_false_trace_is_never_confirmed_or_proved() {
    let (game, mut random) = (game("0.454"), Rng::with_seed(7));
    let honest = trace_of(&windowed(&game, Some(100_000), REACH, 1));
    for round in 0..40 {
        let mut trace = honest.clone();
        let snapshot = &mut trace.snapshots[random.usize(..honest.snapshots.len())];
        match round % 5 {
            0 => snapshot.tally.crc32 ^= 1,
            1 => snapshot.tally.heaps += 2,
            2 => snapshot.tally.largest.0 = u64::MAX,
            3 => snapshot.values.truncate(1),
            _ => *random.choice(snapshot.values.iter_mut()).unwrap() ^= 1 << random.u8(..12),
        }
        let job = resuming(&game, Some(101_000), trace);
        let stated = job.clone().run(&Budget::default(), |_| {});
        assert!(stated.is_err() || stated.is_ok_and(|stated| stated.stated_up_to().is_some()));
        let fault = job.confirming().run(&Budget::default(), |_| {}).unwrap_err();
        assert!(fault.to_string().contains("the saved values are wrong"), "{fault}");
    }
    // Values from the periodic part, said to come early, soon repeat.
    let game = self::game("0.56");
    let mut trace = trace_of(&windowed(&game, Some(500_000), REACH, 1));
    let mut last = trace.snapshots.pop().unwrap();
    trace.snapshots.truncate(1);
    last.tally.heaps = trace.snapshots[0].tally.heaps + 10_000;
    trace.snapshots.push(last);
    assert!(resuming(&game, None, trace).run(&Budget::default(), |_| {}).is_err());
}

/// Heap 2,354,052 is the first of value 64, and the last rare one is 1,042.
#[test]
fn a_new_binary_digit_does_not_end_the_window() {
    let game = game("0.205");
    let trace = trace_of(&windowed(&game, Some(2_500_000), REACH, 1));
    let [first, .., last] = &trace.snapshots[..] else { panic!() };
    assert!(first.tally.largest.0 < 64 && last.tally.largest.0 == 64);
    let other_mask = Trace { mask: trace.mask ^ 64, ..trace.clone() };
    assert!(other_mask.confirm(&game, 0..usize::MAX, &Budget::default()).is_err());
    let resumed = run(resuming(&game, Some(2_600_000), trace).confirming());
    assert_eq!(resumed.checksum(), windowed(&game, Some(2_600_000), usize::MAX, 1).checksum());
}
