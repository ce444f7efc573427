//! The misère mex: the value of a new heap in a known quotient, found without the tower.
//!
//! Let W be the contexts in which the heap has a winning move. It has value x, and the quotient
//! stays as it is, exactly when for every k ≥ 1 the set W/xᵏ⁻¹ misses P/xᵏ and holds need(P/xᵏ).
//! The needs are kept exact by closing them in the pair graph, at a cost of |Q|² / 64 a pass.

use itertools::{Itertools, izip};
use rustc_hash::FxHashMap;

use super::marks::Marks;
use super::multiply::Multiply;
use crate::bits::{BitMatrix, Block, PANEL, Tile, is_subset};
use crate::budget::{Budget, Stop};
use crate::monoid::{Element, Monoid, Submonoid};

impl Multiply for Monoid {
    fn size(&self) -> usize {
        self.order()
    }

    fn product(&self, x: u32, y: u32) -> u32 {
        Monoid::product(self, Element(x), Element(y)).0
    }
}

/// Why an element is not the value of a heap.
pub(crate) enum MexFault {
    /// Beside `context`, both the heap and its `option` would be P.
    MovesToP { option: u32, context: u32 },
    /// So many copies of the heap, beside some position of value `context`, would be N with no winning move.
    NoWinningMove { copies: u64, context: u32 },
}

#[derive(Clone)]
pub(crate) struct Mex<'a> {
    monoid: &'a Monoid,
    budget: &'a Budget,
    /// Row x: the y with xy in P.
    pub outcomes: BitMatrix,
    /// Row c: the values of the positions that have no winning move beside c, though the sum is N.
    needs: BitMatrix,
    /// For each value, the W of the heaps that the needs were closed under.
    closed_under: FxHashMap<u32, Vec<Vec<Block>>>,
    /// The submonoid of the heaps added.
    pub generated: Submonoid<'a>,
    /// The value and options of the last heap, until the needs are closed under it.
    unclosed: Option<(u32, Vec<u32>)>,
    marks: Marks,
}

impl<'a> Mex<'a> {
    /// Starts with no heaps. The monoid's elements must be numbered in the order of their normal forms.
    pub fn new(monoid: &'a Monoid, is_p: &[bool], budget: &'a Budget) -> Result<Self, Stop> {
        let order = monoid.order();
        budget.admit(BitMatrix::bytes_for(order, order).saturating_mul(3))?;
        let mut p_portion = vec![Block::default(); order.div_ceil(PANEL)];
        let mut needs = BitMatrix::new(order, order);
        for (x, &is_p) in is_p.iter().enumerate() {
            p_portion[x / PANEL].insert_if(x, is_p);
            if !is_p {
                needs.insert(x, 0);
            }
        }
        let outcomes = residuals(monoid, &p_portion, budget)?;
        Ok(Self {
            monoid,
            budget,
            outcomes,
            needs,
            closed_under: FxHashMap::default(),
            generated: Submonoid::new(monoid),
            unclosed: None,
            marks: Marks::default(),
        })
    }

    /// Adds a heap with these options and returns its value, unless the quotient must grow. Only one value is possible,
    /// once the heaps added generate the monoid.
    pub fn place(&mut self, options: &[u32]) -> Result<Option<u32>, Stop> {
        if options.is_empty() {
            return Ok(Some(0));
        }
        self.close_needs()?;
        let Some(row) = self.outcomes.find_row(&self.needs, &self.wins(0, options)) else { return Ok(None) };
        Ok(self.add_heap(row as u32, options)?.then_some(row as u32))
    }

    /// The size of W for a heap with these options.
    pub fn winning_contexts(&self, options: &[u32]) -> u32 {
        self.wins(0, options).iter().map(|block| block.count()).sum()
    }

    /// W/c for a heap with these options.
    fn wins(&self, context: u32, options: &[u32]) -> Vec<Block> {
        let sums = options.iter().map(|&option| Multiply::product(self.monoid, context, option));
        let mut wins = Vec::new();
        self.outcomes.union(&sums.collect_vec(), &mut wins);
        wins
    }

    /// The first context of `wins` beside which `value` is P.
    fn first_p_among(&self, value: u32, wins: &[Block]) -> Option<u32> {
        first_column(self.outcomes.row(value as usize).zip(wins).map(|(outcomes, &wins)| outcomes.and(wins)))
    }

    /// Whether `value` is right, in every sum, for a heap with these options.
    pub fn accepts(&mut self, value: u32, options: &[u32]) -> Result<bool, Stop> {
        if options.is_empty() {
            return Ok(value == 0);
        }
        self.close_needs()?;
        Ok(self.fault(value, options).is_none())
    }

    /// The needs must be closed.
    fn fault(&mut self, value: u32, options: &[u32]) -> Option<MexFault> {
        if let Some(context) = self.first_p_among(value, &self.wins(0, options)) {
            let option = options.iter().find(|&&option| self.outcomes.get(option as usize, context as usize));
            return Some(MexFault::MovesToP {
                option: *option.expect("the wins are those of the options"),
                context,
            });
        }
        self.marks.clear(self.monoid.order());
        let (mut power, mut copies) = (0, 1);
        while self.marks.insert(power) {
            let next = Multiply::product(self.monoid, power, value);
            if let Some(context) = first_column(
                self.needs
                    .row(next as usize)
                    .zip(self.wins(power, options))
                    .map(|(need, wins)| need.without(wins)),
            ) {
                return Some(MexFault::NoWinningMove { copies, context });
            }
            (power, copies) = (next, copies + 1);
        }
        None
    }

    /// After [`Mex::place`] has failed: the `count` elements that misjudge the fewest sums with one copy of the heap.
    pub fn nearest(&mut self, options: &[u32], count: usize) -> Vec<(u32, MexFault)> {
        let wins = self.wins(0, options);
        let misjudged = |&x: &usize| {
            let blocks = izip!(self.outcomes.row(x), self.needs.row(x), &wins);
            blocks
                .map(|(outcomes, need, &wins)| outcomes.and(wins).or(need.without(wins)).count())
                .sum::<u32>()
        };
        let nearest = (0..self.monoid.order()).sorted_by_cached_key(misjudged).take(count).collect_vec();
        nearest.into_iter().filter_map(|x| Some((x as u32, self.fault(x as u32, options)?))).collect()
    }

    /// Adds a heap with these options if `value` is right for it in every sum.
    pub fn add_heap(&mut self, value: u32, options: &[u32]) -> Result<bool, Stop> {
        if options.is_empty() {
            return Ok(value == 0);
        }
        let wins = self.wins(0, options);
        // A heap with all the winning moves of an earlier one of its value adds no need.
        let alike = self.closed_under.get(&value);
        if alike.is_some_and(|alike| alike.iter().any(|earlier| is_subset(earlier, &wins))) {
            return Ok(self.first_p_among(value, &wins).is_none());
        } else if !self.accepts(value, options)? {
            return Ok(false);
        }
        let alike = self.closed_under.entry(value).or_default();
        alike.retain(|earlier| !is_subset(&wins, earlier));
        alike.push(wins);
        self.generated.add(Element(value));
        self.unclosed = Some((value, options.to_vec()));
        Ok(true)
    }

    /// Closes the needs under the last heap added: t in need(cx) and ct outside W put tx in need(c).
    fn close_needs(&mut self) -> Result<(), Stop> {
        let Some((value, options)) = &self.unclosed else { return Ok(()) };
        let (order, times_value) = (self.monoid.order(), self.monoid.translation(Element(*value)));
        // Needs hold only values of positions, which come early in the numbering.
        let width = self.generated.elements().iter().max().map_or(0, |&last| last as usize + 1);
        let mut wins = BitMatrix::new(order, width);
        for &option in options {
            self.budget.poll()?;
            let times_option = self.monoid.translation(Element(option));
            for (wins, outcomes) in wins.panels_mut().zip(self.outcomes.panels()) {
                wins.iter_mut()
                    .zip(&times_option)
                    .for_each(|(wins, &product)| *wins = wins.or(outcomes[product as usize]));
            }
        }
        let (mut tile, mut grew) = (Tile::EMPTY, true);
        while std::mem::take(&mut grew) {
            for first in (0..order).step_by(64).rev() {
                self.budget.poll()?;
                let (contexts, mut columns) = (first..order.min(first + 64), vec![0; width]);
                for ((needs, wins), targets) in
                    self.needs.panels().iter().zip(wins.panels()).zip(times_value.chunks(PANEL))
                {
                    tile.load(contexts.len(), |row| {
                        needs[times_value[first + row] as usize].without(wins[first + row])
                    });
                    let found = targets.iter().zip(tile.columns()).filter(|(_, bits)| **bits != 0);
                    found.for_each(|(&target, bits)| columns[target as usize] |= bits);
                }
                grew |= self.needs.add_columns(contexts, &columns);
            }
        }
        self.unclosed = None;
        Ok(())
    }
}

fn first_column(row: impl Iterator<Item = Block>) -> Option<u32> {
    let (panel, block) = row.enumerate().find(|(_, block)| !block.is_empty())?;
    (0..PANEL).find(|&column| block.get(column)).map(|column| (panel * PANEL + column) as u32)
}

/// Row x: the y with xy in `set`.
fn residuals(monoid: &Monoid, set: &[Block], budget: &Budget) -> Result<BitMatrix, Stop> {
    let order = monoid.order();
    let mut matrix = BitMatrix::new(order, order);
    matrix.set_row(0, set.iter().copied());
    let (mut first, mut tile, mut columns) = (1, Tile::EMPTY, Vec::new());
    while first < order {
        budget.poll()?;
        // Rows that follow from finished rows by one generator are permuted together.
        let generator = monoid.last_step(Element(first as u32)).1;
        let steps = (first..order).take(64).map(|x| monoid.last_step(Element(x as u32)));
        let sources: Vec<usize> = steps
            .take_while(|step| step.0.index() < first && step.1 == generator)
            .map(|step| step.0.index())
            .collect();
        columns.clear();
        for panel in matrix.panels() {
            tile.load(sources.len(), |row| panel[sources[row]]);
            columns.extend_from_slice(tile.columns());
        }
        let permuted: Vec<u64> = monoid.action()[generator].iter().map(|&y| columns[y as usize]).collect();
        matrix.add_columns(first..first + sources.len(), &permuted);
        first += sources.len();
    }
    Ok(matrix)
}
