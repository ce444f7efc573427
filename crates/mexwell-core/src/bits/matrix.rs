//! A bit matrix that grows by rows and by columns.

use std::ops::Range;

use super::block::{Block, PANEL};
use super::kernels::{self, Number, Tile};
use super::panel::Panel;
use crate::budget::Workers;

/// Stored as panels of 256 columns, each a block for every row. New columns move no data, and work
/// on one panel at a time stays in the cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct BitMatrix {
    panels: Vec<Panel>,
    rows: usize,
    columns: usize,
}

pub(crate) fn is_subset(subset: &[Block], set: &[Block]) -> bool {
    subset.iter().zip(set).all(|(subset, set)| subset.without(*set).is_empty())
}

impl BitMatrix {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { panels: vec![Panel::new(rows); columns.div_ceil(PANEL)], rows, columns }
    }

    /// The memory that a matrix of this shape takes.
    pub fn bytes_for(rows: usize, columns: usize) -> usize {
        (columns.div_ceil(PANEL) * size_of::<Block>()).saturating_mul(rows)
    }

    pub fn bytes(&self) -> usize {
        self.panels.iter().map(Panel::bytes).sum()
    }

    /// The memory that growing to this shape adds.
    pub fn growth(&self, rows: usize, columns: usize) -> usize {
        Self::bytes_for(rows, columns) - Self::bytes_for(self.rows, self.columns)
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn panels(&self) -> &[Panel] {
        &self.panels
    }

    /// For a matrix that shares no rows.
    pub fn panels_mut(&mut self) -> impl Iterator<Item = &mut [Block]> {
        self.panels.iter_mut().map(|panel| panel.rows_mut(0..self.rows))
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        self.panels[column / PANEL][row].get(column)
    }

    pub fn insert(&mut self, row: usize, column: usize) {
        self.panels[column / PANEL].rows_mut(row..row + 1)[0].insert_if(column, true);
    }

    pub fn set_row(&mut self, row: usize, blocks: impl Iterator<Item = Block>) {
        self.panels.iter_mut().zip(blocks).for_each(|(panel, block)| panel.set(row, block));
    }

    /// Stores the equal blocks of each panel once. Afterwards only `set_row` can change the present rows.
    /// The first panel is left plain for `find_row` to scan, and so is one that may yet gain columns.
    pub fn share(&mut self, workers: Workers) {
        workers.map(self.panels[..self.columns / PANEL].iter_mut().skip(1), Panel::share);
    }

    /// Adds one column for each of `sources`, a copy of that column, and empty rows up to `rows` in all.
    pub fn grow(&mut self, rows: usize, sources: &[impl Number], workers: Workers) {
        let (old_rows, old_columns) = (self.rows, self.columns);
        (self.rows, self.columns) = (rows, old_columns + sources.len());
        self.panels.resize(self.columns.div_ceil(PANEL), Panel::default());
        let has_work = self.panels[0].lacks_room_for(rows);
        workers.only_if(has_work).map(&mut self.panels, |panel| panel.lengthen(rows));
        if sources.is_empty() {
            return;
        }
        let mut copies: Vec<(usize, usize)> =
            sources.iter().map(|&source| source.into() as usize).zip(old_columns..).collect();
        copies.sort_unstable_by_key(|&(source, target)| (target / PANEL, source / PANEL));
        let (full, growing) = self.panels.split_at_mut(old_columns / PANEL);
        workers.map(Chunk::all(growing, 0..old_rows, 8 * 64), |mut chunk| {
            copies
                .chunk_by(|a, b| a.1 / PANEL == b.1 / PANEL)
                .for_each(|copies| chunk.copy_columns(full, copies));
        });
    }

    /// `rows`, 64 at a time.
    pub fn chunks_mut(&mut self, rows: Range<usize>) -> Vec<Chunk<'_>> {
        Chunk::all(&mut self.panels, rows, 64)
    }

    /// Adds to up to 64 `rows` the bits of `columns`: bit r of word c is column c of the r-th row.
    /// Returns whether any was new.
    pub fn add_columns(&mut self, rows: Range<usize>, columns: &[u64]) -> bool {
        self.chunks_mut(rows)[0].add_columns(columns, 1)
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = Block> {
        self.panels.iter().map(move |panel| panel[row])
    }

    /// Sets `union` to the union of `rows`.
    pub fn union(&self, rows: &[impl Number], union: &mut Vec<Block>) {
        union.clear();
        kernels::push_unions(self.panels.iter().map(|panel| (panel, rows)), union);
    }

    /// As [`BitMatrix::union`], with half of the panels for another thread if that pays.
    pub fn shared_union(&self, rows: &[impl Number + Sync], union: &mut Vec<Block>, workers: Workers) {
        const FEWEST_BLOCKS_TO_SHARE: usize = 2048;
        if !workers.is_shared() || rows.len() * self.panels.len() < FEWEST_BLOCKS_TO_SHARE {
            return self.union(rows, union);
        }
        let ((first, second), mut rest) = (self.panels.split_at(self.panels.len().div_ceil(2)), Vec::new());
        let unite = |panels: &[Panel], union: &mut Vec<Block>| {
            kernels::push_unions(panels.iter().map(|panel| (panel, rows)), union)
        };
        union.clear();
        workers.join(|| unite(first, union), || unite(second, &mut rest));
        union.extend(rest);
    }

    /// Appends to `unions` one panel's part of the union of each list of rows.
    pub fn push_panel_unions<'a, R: Number + 'a>(
        &'a self,
        panel: usize,
        lists: impl Iterator<Item = &'a [R]>,
        unions: &mut Vec<Block>,
    ) {
        kernels::push_unions(lists.map(|rows| (&self.panels[panel], rows)), unions);
    }

    /// A row that misses `set` in this matrix and lies within `set` in `needs`.
    pub fn find_row(&self, needs: &Self, set: &[Block]) -> Option<usize> {
        let rest = || self.panels.iter().zip(&needs.panels).zip(set).skip(1);
        let [avoid, within] =
            [self, needs].map(|matrix| matrix.panels[0].as_plain().expect("it is never shared"));
        kernels::find_row(avoid, within, set[0], |row| {
            rest().all(|((avoid, within), set)| avoid[row].and(*set).or(within[row].without(*set)).is_empty())
        })
    }
}

/// Consecutive rows of a matrix, which one thread may change.
pub(crate) struct Chunk<'a> {
    first: usize,
    panels: Vec<&'a mut [Block]>,
}

impl<'a> Chunk<'a> {
    fn all(panels: &'a mut [Panel], rows: Range<usize>, size: usize) -> Vec<Self> {
        let chunk = |first| Chunk { first, panels: Vec::with_capacity(panels.len()) };
        let mut chunks: Vec<Chunk> = rows.clone().step_by(size).map(chunk).collect();
        for panel in panels {
            chunks
                .iter_mut()
                .zip(panel.rows_mut(rows.clone()).chunks_mut(size))
                .for_each(|(chunk, rows)| chunk.panels.push(rows));
        }
        chunks
    }

    pub fn rows(&self) -> Range<usize> {
        self.first..self.first + self.panels[0].len()
    }

    /// Bit r of word c × `stride` becomes column c of the r-th row.
    pub fn set_columns(&mut self, words: &[u64], stride: usize) {
        self.panels.iter_mut().for_each(|rows| rows.fill(Block::default()));
        self.add_columns(words, stride);
    }

    fn add_columns(&mut self, words: &[u64], stride: usize) -> bool {
        let (mut tile, mut grew) = (Tile::EMPTY, false);
        for (rows, words) in self.panels.iter_mut().zip(words.chunks(PANEL * stride)) {
            let (given, rest) = tile.columns_mut().split_at_mut(words.len().div_ceil(stride));
            match stride {
                1 => given.copy_from_slice(words),
                _ => given
                    .iter_mut()
                    .zip(words.iter().step_by(stride))
                    .for_each(|(column, word)| *column = *word),
            }
            rest.fill(0);
            grew |= tile.add_to(rows);
        }
        grew
    }

    /// Copies columns into one panel. They are given as (source, target), grouped by the source's panel.
    /// The chunk's panels follow the `full` ones, and only its first has sources.
    fn copy_columns(&mut self, full: &[Panel], copies: &[(usize, usize)]) {
        /// A transposition costs about as much as copying this many columns bit by bit.
        const WORTH_TRANSPOSING: usize = 5;
        let (target_panel, count) = (copies[0].1 / PANEL - full.len(), self.panels[0].len());
        let (few, many): (Vec<_>, Vec<_>) = copies
            .chunk_by(|a, b| a.0 / PANEL == b.0 / PANEL)
            .partition(|group| group.len() < WORTH_TRANSPOSING);
        for &(source, target) in few.into_iter().flatten() {
            let copy = |to: &mut Block, from: Block| to.insert_if(target, from.get(source));
            if let Some(from) = full.get(source / PANEL) {
                self.panels[target_panel]
                    .iter_mut()
                    .zip(self.first..)
                    .for_each(|(to, row)| copy(to, from[row]));
            } else if let Ok([from, to]) = self.panels.get_disjoint_mut([0, target_panel]) {
                to.iter_mut().zip(&**from).for_each(|(to, from)| copy(to, *from));
            } else {
                self.panels[0].iter_mut().for_each(|row| copy(row, *row));
            }
        }
        let mut from = Tile::EMPTY;
        for first in (0..count).step_by(64).filter(|_| !many.is_empty()) {
            let (rows, mut to) = (first..count.min(first + 64), Tile::EMPTY);
            for group in &many {
                match full.get(group[0].0 / PANEL) {
                    Some(panel) => from.load(rows.len(), |row| panel[self.first + first + row]),
                    None => from.load(rows.len(), |row| self.panels[0][first + row]),
                }
                group.iter().for_each(|&(source, target)| {
                    to.columns_mut()[target % PANEL] = from.columns()[source % PANEL]
                });
            }
            to.add_to(&mut self.panels[target_panel][rows]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copied_columns_match_their_sources() {
        let mut random = fastrand::Rng::with_seed(2);
        for (rows, columns, added) in [(3, 1, 2), (70, 250, 5), (130, 300, 400), (64, 256, 1), (0, 5, 300)] {
            let mut matrix = BitMatrix::new(rows, columns);
            for _ in 0..rows * columns / 2 {
                matrix.insert(random.usize(..rows), random.usize(..columns));
            }
            let before = matrix.clone();
            let sources: Vec<u32> = (0..added).map(|_| random.u32(..columns as u32)).collect();
            matrix.grow(rows + 3, &sources, Workers::ALONE);
            for row in 0..rows {
                for (column, source) in (0..columns).chain(sources.iter().map(|&s| s as usize)).enumerate() {
                    assert_eq!(matrix.get(row, column), before.get(row, source));
                }
            }
        }
    }

    #[test]
    fn a_matrix_that_shares_its_rows_holds_the_same_bits_in_less_room() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut matrices = [BitMatrix::new(0, 3 * PANEL - 10), BitMatrix::new(0, 3 * PANEL - 10)];
        for _ in 0..12 {
            let (rows, columns) = (matrices[0].rows..matrices[0].rows + 70, matrices[0].columns);
            let sources: Vec<u32> = (0..random.usize(..150)).map(|_| random.u32(..columns as u32)).collect();
            let bits: Vec<_> = rows.clone().map(|row| (row, 97 * random.usize(..columns / 97))).collect();
            let (changed, copied) = (random.usize(..rows.end), random.usize(..rows.end));
            for matrix in &mut matrices {
                matrix.grow(rows.end, &sources, Workers::ALONE);
                bits.iter().for_each(|&(row, column)| matrix.insert(row, column));
                let blocks: Vec<Block> =
                    matrix.row(copied).map(|block| block.or(matrix.panels[0][0])).collect();
                matrix.set_row(changed, blocks.into_iter());
            }
            let [plain, shared] = &mut matrices;
            shared.share(Workers::ALONE);
            assert!((0..rows.end).all(|row| plain.row(row).eq(shared.row(row))));
            let [mut expected, mut found] = [Vec::new(), Vec::new()];
            plain.union(&[changed as u32, copied as u32], &mut expected);
            shared.union(&[changed as u32, copied as u32], &mut found);
            assert_eq!(found, expected);
        }
        assert!(3 * matrices[1].bytes() < 2 * matrices[0].bytes());
    }
}
