//! Going on from a saved quotient gives what solving afresh gives.

use fastrand::Rng;
use mexwell_core::quotient::{ResumeError, Status};
use mexwell_core::{Budget, Heap, Quotient, SavedQuotient};

use crate::random_games::{SMALL_MEMORY, random_code};
use crate::support::{game, rounds, solve, solve_in_memory, verdict};

fn resume(name: &str, saved: &SavedQuotient, heaps: Option<u64>) -> Result<Quotient, ResumeError> {
    Quotient::resume(&game(name), saved, heaps.map(Heap), &Budget::default())
}

#[test]
fn resuming_agrees_with_solving() {
    let mut random = Rng::with_seed(40);
    for _ in 0..rounds(200) {
        let name = random_code(&mut random);
        let last = solve_in_memory(&name, Some(30), SMALL_MEMORY).heaps().0;
        let saved = solve(&name, Some(random.u64(..=last))).save();
        assert!(
            resume(&name, &saved, Some(last)).unwrap().save() == solve(&name, Some(last)).save(),
            "{name} from {}",
            saved.heaps
        );
    }
}

#[test]
fn finished_heaps_are_not_solved_again_while_the_quotient_stays() {
    let first_heap_solved = std::sync::Arc::new(std::sync::Mutex::new(u64::MAX));
    let seen = first_heap_solved.clone();
    let budget = Budget::default().with_progress(move |progress| {
        if let mexwell_core::games::Progress::Quotient { heap, .. } = progress {
            let mut first = seen.lock().unwrap();
            *first = heap.min(*first);
        }
    });
    let resumed = Quotient::resume(&game("guiles"), &solve("0.15", Some(30)).save(), None, &budget).unwrap();
    assert!(resumed.save() == solve("0.15", None).save());
    assert_eq!(*first_heap_solved.lock().unwrap(), 31);
}

#[test]
fn a_stop_never_gives_less_than_was_saved() {
    let saved = solve("0.07", Some(33)).save();
    let resumed =
        Quotient::resume(&game("0.07"), &saved, None, &Budget::default().with_memory_limit(300_000)).unwrap();
    assert_eq!((resumed.heaps(), resumed.order()), (Heap(33), 638));
    assert!(matches!(resumed.status(), Status::Stopped(stopped) if stopped.next_order_at_least > 638));
}

#[test]
fn a_wrong_or_foreign_file_is_refused() {
    let right = solve("0.77", Some(40)).save();
    assert!(matches!(resume("0.07", &right, None), Err(ResumeError::OtherGame(_))));
    assert!(resume("subtract{1,2}", &solve("0.33", Some(3)).save(), None).is_ok());
    for heap in 0..right.phi.len() {
        for element in (0..right.order as u32).step_by(3) {
            let mut saved = right.clone();
            saved.phi[heap] = element;
            assert_eq!(
                resume("0.77", &saved, Some(40)).is_ok(),
                verdict(&saved).valid,
                "heap {heap} as {element}"
            );
        }
    }
}

#[test]
fn a_restored_quotient_saves_as_it_did() {
    for (name, heaps) in
        [("0.77", None), ("0.07", Some(12)), ("0.16", None), ("{{2},0}", None), ("0.0", None)]
    {
        let saved = solve_in_memory(name, heaps, 1 << 20).save();
        assert_eq!(Quotient::restore(&game(name), &saved, &Budget::default()).unwrap().save(), saved);
    }
    let mut saved = solve("0.77", None).save();
    saved.period = Some(0);
    assert!(Quotient::restore(&game("0.77"), &saved, &Budget::default()).is_err());
}

#[test]
fn each_milestone_is_the_partial_quotient() {
    let mut grown = Vec::new();
    Quotient::solve_observed(&game("0.07"), Some(Heap(26)), &Budget::default(), |milestone| {
        assert_eq!(milestone.quotient().save(), solve("0.07", Some(milestone.heap().0)).save());
        grown.extend(milestone.has_grown().then_some(milestone.heap().0));
    })
    .unwrap();
    assert_eq!(grown, [2, 4, 10, 14, 25]);
}
