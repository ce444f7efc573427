//! Makes a rule for whole sums out of one for the small heaps beside a cell.
//!
//! It judges that cell, and the solved cells below it beside any small heaps. No move leads out of those.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::automaton::Automaton;
use super::cells::{Cell, LargeHeaps, joined};
use super::draft::Draft;
use super::slices::{is_p, word};
use crate::budget::{Budget, Stop};
use crate::solver::ids::NodeId;
use crate::solver::level::Level;

/// A larger rule takes longer to check than another takes to find.
const MOST_BYTES: u64 = 160 << 20;

/// A sum in the domain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CellSum {
    cell: u32,
    /// Its small heaps, as they act on the solved cells.
    profile: u32,
    /// The same in the inner rule, as long as more large heaps could make the wave's cell.
    inner: u32,
}

/// `nodes` has the solved cells, as nodes of `level`.
pub(super) fn draft(
    inner: &Draft,
    wave_cell: &Cell,
    large: &LargeHeaps,
    level: &Level,
    nodes: &FxHashMap<Cell, NodeId>,
    budget: &Budget,
) -> Result<Draft, Stop> {
    let budget = &budget.clone().with_memory_limit(budget.memory().min(MOST_BYTES));
    let mut cells = IndexSet::<Cell, FxBuildHasher>::from_iter([wave_cell.clone()]);
    let mut done = 0;
    while let Some(cell) = cells.get_index(done).cloned() {
        cells.extend(large.below(&cell));
        done += 1;
    }
    let (small_heaps, heaps) = (inner.weights.len(), wave_cell[wave_cell.len() - 1] as usize + 1);
    let words: Vec<Vec<usize>> = (0..small_heaps).map(|heap| word(level, heap).collect()).collect();
    let residuals = |nodes: &Vec<NodeId>, heap: usize| {
        let residual =
            |&node: &NodeId| words[heap].iter().fold(node, |node, &index| level.table(index).of(node));
        nodes.iter().map(residual).collect()
    };
    // The wave's own cell has no node.
    let solved = cells.iter().skip(1).map(|cell| nodes[cell]).collect();
    budget.admit(4 * cells.len() * level.classes.len())?;
    let profiles = Automaton::explore(solved, small_heaps, residuals, budget)?;

    let with_heap = |cell: &Cell, heap: u32| match large.has_moves(heap) {
        true => cells.get_index_of(&joined(cell, &[heap])).map(|index| index as u32),
        false => cells.get_index_of(cell).map(|index| index as u32),
    };
    let next_cells: Vec<Vec<Option<u32>>> = (small_heaps..heaps)
        .map(|heap| cells.iter().map(|cell| with_heap(cell, heap as u32)).collect())
        .collect();
    let count = |cell: &Cell, heap: &u32| cell.iter().filter(|own| *own == heap).count();
    let leads_to_wave: Vec<bool> = cells
        .iter()
        .map(|cell| cell.iter().all(|heap| count(cell, heap) <= count(wave_cell, heap)))
        .collect();
    let step = |sum: &Option<CellSum>, heap: usize| {
        let mut sum = (*sum)?;
        match heap.checked_sub(small_heaps) {
            Some(large) => sum.cell = next_cells[large][sum.cell as usize]?,
            None => {
                sum.profile = profiles.action[heap][sum.profile as usize];
                sum.inner = inner.monoid.action[heap][sum.inner as usize];
            }
        }
        Some(CellSum { inner: if leads_to_wave[sum.cell as usize] { sum.inner } else { 0 }, ..sum })
    };
    let p_totals = |sum: &Option<CellSum>| match (*sum)? {
        CellSum { cell: 0, inner: element, .. } => inner.monoid.labels[element as usize],
        CellSum { cell, profile, .. } => {
            let node = profiles.labels[profile as usize][cell as usize - 1];
            Some(if is_p(level, node) { inner.clip.all() } else { 0 })
        }
    };
    let empty = cells.get_index_of(&Cell::new()).expect("heaps can be dropped until none is left") as u32;
    let start = Some(CellSum { cell: empty, profile: 0, inner: 0 });
    let monoid = Automaton::explore(start, heaps, step, budget)?.relabelled(p_totals).merged(budget)?;
    let mut weights = inner.weights.clone();
    weights.resize(heaps, 0);
    Ok(Draft { monoid, weights, clip: inner.clip })
}
