//! The solver from heap 0: each heap rides on the top level or gets a level of its own.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Engine;
use super::summit::Summit;
use super::tower::{Frame, Tower};
use crate::budget::{Budget, Progress, Stop, Workers};
use crate::claim::{Growth, Lasso, Stopped};
use crate::monoid::Tables;
use crate::rules::{Game, Halt, Heap};

/// Looks on while a level is built.
pub(crate) trait Watch {
    /// Is shown the calls under way whenever the last has gained a new node. Returns whether to give up the heap.
    fn ends_climb(&mut self, tower: &Tower, frames: &mut [Frame]) -> Result<bool, Halt>;
}

impl Watch for () {
    fn ends_climb(&mut self, _: &Tower, _: &mut [Frame]) -> Result<bool, Halt> {
        Ok(false)
    }
}

pub(crate) struct Climb<'a> {
    watch: &'a mut dyn Watch,
    tower: Tower<'a>,
    summit: Summit,
    /// A copy of the top level as of the last finished heap, since a stop leaves the tower half built.
    finished: Tables,
}

impl<'a> Climb<'a> {
    pub fn new(game: &'a Game, budget: &'a Budget, workers: Workers, watch: &'a mut dyn Watch) -> Self {
        let (tower, mut summit) = (Tower::new(game, budget, workers), Summit::default());
        summit.reset(&tower);
        Self { watch, tower, summit, finished: Tables::trivial() }
    }

    /// What is known of the heap that a limit has left unfinished.
    pub fn stopped(&self, by: Stop) -> Stopped {
        let lassos = self.tower.levels.raw[1..]
            .iter()
            .map(|level| Lasso { heap: Heap(level.heap.into()), length: level.longest_lasso });
        let longest_lassos = lassos.sorted_by_key(|lasso| Reverse(lasso.length)).take(3).collect();
        Stopped { by, next_order_at_least: self.tower.lower_bound, longest_lassos }
    }

    /// The tower of the heaps added, ready for more calls.
    pub fn into_tower(mut self) -> Result<Tower<'a>, Halt> {
        self.settle_top()?;
        Ok(self.tower)
    }

    /// The top is settled only when more is asked of it, since the last heap of a run needs no rows.
    fn settle_top(&mut self) -> Result<(), Halt> {
        if self.tower.top().members.rows() == 0 {
            self.tower.settle(self.tower.top_id())?;
            self.summit.reset(&self.tower);
        }
        Ok(())
    }

    /// Returns false if the watch ends it.
    fn add_level(&mut self, heap: u32, observe: impl Fn(usize)) -> Result<bool, Halt> {
        let mut frames = vec![self.tower.push_level(heap)];
        while self.tower.advance(&mut frames, &observe)?.is_none() {
            if self.watch.ends_climb(&self.tower, &mut frames)? {
                return Ok(false);
            }
        }
        self.copy_top();
        Ok(true)
    }

    fn copy_top(&mut self) {
        let (root, finished) = (self.tower.root, &mut self.finished);
        let [.., lower, top] = &self.tower.levels.raw[..] else { unreachable!("a level was just pushed") };
        let grew = top.nodes.len() > finished.is_p.len();
        let lower_nodes = top.residuals_by(root, &lower.classes);
        finished.phi.clear();
        finished.phi.extend(lower.heap_classes.iter().map(|&class| lower_nodes[class].0));
        finished.phi.push(top.nodes.tail[root].0);
        finished.identity = root.0;
        finished.is_p = top.nodes.head.iter().map(|&head| lower.members.get(head.index(), 0)).collect();
        finished.action.resize_with(top.nodes.residuals.len() + 1, Vec::new);
        for (index, action) in finished.action.iter_mut().enumerate() {
            action.clear();
            top.table(index).append_to(action);
        }
        if grew {
            let p_size = finished.is_p.iter().filter(|&&is_p| is_p).count();
            finished.growth.push(Growth { heap: Heap(top.heap.into()), order: top.nodes.len(), p_size });
        }
    }
}

impl Engine for Climb<'_> {
    fn finished(&mut self) -> &mut Tables {
        &mut self.finished
    }

    fn add_heap(&mut self, heap: u32) -> Result<bool, Halt> {
        let (budget, order) = (self.tower.budget, self.finished.is_p.len());
        let observe = |next_order_at_least| {
            budget.report(Progress::Quotient { heap: heap.into(), order, next_order_at_least })
        };
        observe(order);
        self.tower.other_bytes = self.summit.bytes() + self.finished.bytes();
        budget.admit(self.tower.bytes())?;
        self.settle_top()?;
        match self.summit.ride(&mut self.tower, heap)? {
            Some(node) => self.finished.phi.push(node.0),
            None => return self.add_level(heap, observe),
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::class_monoid::FEWEST_LEVELS_TO_WALK_TOGETHER;
    use crate::solver::multiply::Multiply;
    use crate::solver::tower::Shelving;

    impl Climb<'_> {
        fn has_level(&self, heap: u32) -> bool {
            self.tower.levels.iter().any(|level| level.heap == heap)
        }
    }

    #[test]
    fn shelved_levels_come_back_as_they_were() {
        let budget = Budget::default();
        for (name, last_heap) in [("0.137", 30), ("0.77", 75), ("0.644", 400)] {
            let game = Game::parse(name, &budget).unwrap();
            let mut watches = [(); 2];
            let [mut thrifty, mut plain] =
                watches.each_mut().map(|watch| Climb::new(&game, &budget, Workers::ALONE, watch));
            let mut has_fetched = false;
            for heap in 1..=last_heap {
                thrifty.tower.shelving = Shelving { least_bytes: 0, patience: 1, ..thrifty.tower.shelving };
                thrifty.add_heap(heap).unwrap();
                plain.add_heap(heap).unwrap();
                has_fetched |= thrifty.tower.shelving.patience > 1;
            }
            let [found, expected] = [thrifty, plain].map(|climb| climb.finished.canonical().2);
            assert_eq!((found.action, found.is_p, found.phi), (expected.action, expected.is_p, expected.phi));
            assert!(has_fetched, "{name}");
        }
    }

    #[test]
    fn a_tower_whose_rows_are_shared_finds_the_same_quotient() {
        let budget = Budget::default();
        for (name, last_heap) in [("0.35", 21), ("0.54", 170)] {
            let game = Game::parse(name, &budget).unwrap();
            let [(found, less), (expected, more)] = [0, usize::MAX].map(|least_bytes| {
                let mut watch = ();
                let mut climb = Climb::new(&game, &budget, Workers::ALONE, &mut watch);
                climb.tower.shelving = Shelving { least_bytes, patience: usize::MAX, ..Shelving::default() };
                (1..=last_heap).for_each(|heap| assert!(climb.add_heap(heap).unwrap()));
                (climb.finished.canonical().2, climb.tower.bytes())
            });
            assert_eq!((found.action, found.is_p, found.phi), (expected.action, expected.is_p, expected.phi));
            assert!(less < more, "{name}");
        }
    }

    #[test]
    fn a_tall_tower_has_the_same_nodes_with_threads_and_the_same_products_in_batches() {
        let budget = Budget::default();
        let game = Game::parse("0.54", &budget).unwrap();
        let [alone, shared] = [1, 2].map(|threads| {
            Workers::run(threads, |workers| {
                let mut watch = ();
                let mut climb = Climb::new(&game, &budget, workers, &mut watch);
                (1..=90).for_each(|heap| assert!(climb.add_heap(heap).unwrap()));
                let tower = climb.into_tower().unwrap();
                let (monoid, mut random) = (tower.monoid(), fastrand::Rng::with_seed(6));
                let classes = std::iter::repeat_with(|| random.u32(..monoid.size() as u32));
                let pairs = classes.tuples().take(500).chain([(0, 0), (0, 3), (5, 0)]).collect_vec();
                let singly = pairs.iter().map(|&(x, y)| monoid.product(x, y)).collect_vec();
                assert_eq!(monoid.products(pairs.into_iter()), singly);
                tower
                    .levels
                    .iter()
                    .map(|level| (level.nodes.head.clone(), level.nodes.tail.clone()))
                    .collect_vec()
            })
        });
        assert!(alone.len() > FEWEST_LEVELS_TO_WALK_TOGETHER && alone == shared);
    }

    #[test]
    fn a_rider_that_a_later_heap_refutes_is_promoted_and_the_quotient_stays_right() {
        let budget = Budget::default();
        // In these games every heap has a move, as a heap with a level must.
        for (name, last_heap) in [("0.137", 28), ("0.77", 30)] {
            let game = Game::parse(name, &budget).unwrap();
            let mut watches = [(); 2];
            let [mut climb, mut plain] =
                watches.each_mut().map(|watch| Climb::new(&game, &budget, Workers::ALONE, watch));
            let mut rode = Vec::new();
            for heap in 1..=last_heap {
                climb.add_heap(heap).unwrap();
                // The plain recursion, in which no heap rides.
                plain.settle_top().unwrap();
                plain.add_level(heap, |_| {}).unwrap();
                rode.extend((!climb.has_level(heap)).then_some(heap));
            }
            // Only a promotion gives a level to a heap that has ridden.
            assert!(rode.iter().any(|&heap| climb.has_level(heap)), "{name}: none of {rode:?} was promoted");
            let [found, expected] = [climb, plain].map(|climb| climb.finished.canonical().2);
            assert_eq!((found.action, found.is_p), (expected.action, expected.is_p), "{name}");
            assert_eq!((found.phi, found.growth), (expected.phi, expected.growth), "{name}");
        }
    }
}
