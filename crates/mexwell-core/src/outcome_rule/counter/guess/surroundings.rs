//! Makes a rule for whole sums out of a wave and the lassos that wait around it.
//!
//! Each of those lassos has finished some slices, and the wave lies in the next slice of each. A sum with
//! fewer copies of their heaps, compared from the top, lies in a finished slice, and one with just as many
//! lies in the wave. The rest are outside; no move leads there from the others.

use smallvec::SmallVec;

use super::automaton::Automaton;
use super::draft::Draft;
use super::drift::Drift;
use super::slices::{is_p, word};
use super::table::Wave;
use crate::budget::{Budget, Stop};
use crate::solver::ids::{NodeId, StandInId};
use crate::solver::tower::{Frame, Tower};

/// What is left of the lassos beside some sum.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Remainder {
    /// How many lassos, from the top, the sum has not run past. The last is that of the wave.
    live: usize,
    /// The residuals of the finished slices that the sum has not passed, each with the depth of its lasso.
    slices: SmallVec<[(u32, NodeId); 4]>,
}

/// How a heap acts.
struct Letter {
    /// The depth of the first lasso whose heap is no larger; past all of them for a lower heap.
    depth: usize,
    /// A rider is known to fit only the lassos that have closed, so it leaves those at its depth.
    is_rider: bool,
    /// For each lasso above that depth, the heap in the generators of its slices.
    words: Vec<Vec<usize>>,
}

/// The rule for the heaps up to the first lasso's and its riders. `frames` go down, and the last holds the wave.
pub(super) fn draft(
    tower: &Tower,
    frames: &[Frame],
    wave: &Wave,
    drift: &Drift,
    budget: &Budget,
) -> Result<Draft, Stop> {
    let level_of_slices = |depth: usize| &tower.levels[frames[depth].level.below()];
    let first = &tower.levels[frames[0].level];
    let (last_heap, wave_depth) = (first.heap as usize + first.riders.len(), frames.len() - 1);
    let letters: Vec<Letter> = (0..=last_heap).map(|heap| Letter::new(tower, frames, heap)).collect();
    let finished = frames[..wave_depth].iter().zip(0..);
    let slices = finished.flat_map(|(frame, depth)| frame.slices.iter().map(move |&node| (depth, node)));
    let step = |remainder: &Remainder, heap: usize| {
        let (letter, mut next) = (&letters[heap], remainder.clone());
        for (depth, node) in next.slices.iter_mut().filter(|(depth, _)| (*depth as usize) < letter.depth) {
            let level = level_of_slices(*depth as usize);
            *node =
                letter.words[*depth as usize].iter().fold(*node, |node, &index| level.table(index).of(node));
        }
        let own = next.slices.iter().position(|&(depth, _)| depth as usize == letter.depth);
        match own.filter(|_| !letter.is_rider) {
            Some(first) => drop(next.slices.remove(first)),
            None if letter.is_rider || letter.depth < wave_depth => {
                next.live = next.live.min(letter.depth);
                next.slices.retain(|(depth, _)| (*depth as usize) < letter.depth);
            }
            None => {}
        }
        next
    };
    let start = Remainder { live: frames.len(), slices: slices.collect() };
    let around = Automaton::explore(start, letters.len(), step, budget)?;

    let wave_words: Vec<&[usize]> =
        letters.iter().map(|letter| letter.wave_word(wave_depth, drift)).collect();
    let step = |&(remainder, in_wave): &(u32, u32), heap: usize| {
        let next = around.action[heap][remainder as usize];
        let add = |x: u32, &letter: &usize| wave.monoid.action[letter][x as usize];
        let is_live = around.labels[next as usize].live == frames.len();
        (next, if is_live { wave_words[heap].iter().fold(in_wave, add) } else { 0 })
    };
    let p_totals = |&(remainder, in_wave): &(u32, u32)| {
        let Remainder { live, slices } = &around.labels[remainder as usize];
        match slices.first() {
            Some(&(depth, node)) if is_p(level_of_slices(depth as usize), node) => Some(wave.clip.all()),
            Some(_) => Some(0),
            None => (*live == frames.len()).then(|| wave.monoid.labels[in_wave as usize]),
        }
    };
    let monoid =
        Automaton::explore((0, 0), letters.len(), step, budget)?.relabelled(p_totals).merged(budget)?;

    let mut weights: Vec<i64> = drift.weights().into_iter().map(|weight| weight as i64).collect();
    weights.push(-(drift.own_weight as i64));
    let weights = wave_words.iter().map(|word| word.iter().map(|&letter| weights[letter]).sum()).collect();
    Ok(Draft { monoid, weights, clip: wave.clip })
}

impl Letter {
    fn new(tower: &Tower, frames: &[Frame], heap: usize) -> Self {
        let levels = || frames.iter().map(|frame| &tower.levels[frame.level]);
        let depth = levels().take_while(|level| level.heap as usize > heap).count();
        let rider = levels()
            .nth(depth)
            .and_then(|level| Some(level.riders[heap.checked_sub(level.heap as usize + 1)?]));
        if rider == Some(StandInId::EMPTY) {
            return Self { depth: frames.len(), is_rider: false, words: vec![Vec::new(); frames.len()] };
        }
        let words =
            frames[..depth].iter().map(|frame| word(&tower.levels[frame.level.below()], heap).collect());
        Self { depth, is_rider: rider.is_some(), words: words.collect() }
    }

    /// The heap in the letters of the wave.
    fn wave_word<'a>(&'a self, wave_depth: usize, drift: &'a Drift) -> &'a [usize] {
        match self.words.get(wave_depth) {
            Some(word) => word,
            None if self.depth == wave_depth && !self.is_rider => std::slice::from_ref(&drift.generators),
            None => &[],
        }
    }
}
