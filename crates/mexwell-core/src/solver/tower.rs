//! The tower of levels, and the lasso recursion on it.
//!
//! `solve(i, S)` is the set of P-positions of the heaps of level i when the positions in S count as
//! N. S is always a union of nodes. A node p is the answer exactly when it misses S and need(p) ⊆ S;
//! only when no node passes is the answer built, slice by slice, from the level below. Every node is
//! a true residual of P, so no level has more nodes or classes than the quotient has elements.
//! `invariants` asserts all this.

use typed_index_collections::{TiVec, ti_vec};

use super::class_monoid::{self, ClassMonoid};
use super::ids::{ByClass, ByNode, ClassId, LevelId, NodeId};
use super::level::{Level, Plan};
use super::marks::Marks;
use super::nodes::{Nodes, Shape};
use super::riders::{OptionClasses, StandIns};
use crate::bits::Block;
use crate::budget::{Budget, Stop, Workers};
use crate::rules::{Game, Halt};

/// A call of `solve` that is building its lasso. Calls wait on a list, so that many levels need no stack.
pub(crate) struct Frame {
    pub level: LevelId,
    /// S, as nodes of the level.
    context: Vec<NodeId>,
    /// The residuals of `context` by as many copies of the heap as there are slices.
    shifted: Vec<NodeId>,
    /// That of `context`.
    pub shape: Shape,
    pub slices: Vec<NodeId>,
    /// The number of slices at which the lasso was last searched for a wave.
    pub last_look: usize,
}

impl Frame {
    /// Where the cycle starts, once the next slice would repeat the call that made an earlier one.
    fn cycle_start(&self) -> Option<usize> {
        let (&last, next) = (self.slices.last()?, self.slices.len());
        let same_context =
            (self.shape.preperiod.max(1) as usize..=next).rev().step_by(self.shape.period as usize);
        same_context.skip(1).find(|&earlier| self.slices[earlier - 1] == last)
    }
}

/// When to save memory at a cost in time.
pub(crate) struct Shelving {
    /// A smaller tower keeps everything.
    pub least_bytes: usize,
    /// Whether it has ever had that many. From then on, its matrices store equal blocks once.
    pub is_large: bool,
    /// The levels that have been pushed, which serve as a clock.
    pub pushes: usize,
    /// A level is shelved once so many have been pushed without a call to it.
    pub patience: usize,
}

impl Default for Shelving {
    fn default() -> Self {
        Self { least_bytes: 16 << 20, is_large: false, pushes: 0, patience: 3 }
    }
}

pub(crate) struct Tower<'a> {
    pub game: &'a Game,
    pub budget: &'a Budget,
    pub workers: Workers,
    /// By ascending heap. Level 0 is the base.
    pub levels: TiVec<LevelId, Level>,
    /// The node of the top level that is P itself.
    pub root: NodeId,
    pub stand_ins: StandIns,
    /// The memory of each level when it last changed, and their sum.
    level_bytes: TiVec<LevelId, usize>,
    bytes: usize,
    /// The memory that the caller holds beside the tower.
    pub other_bytes: usize,
    pub lower_bound: usize,
    pub options: OptionClasses,
    pub shelving: Shelving,
    marks: Marks,
    union: Vec<Block>,
    scratch: Vec<NodeId>,
}

impl<'a> Tower<'a> {
    pub fn new(game: &'a Game, budget: &'a Budget, workers: Workers) -> Self {
        Self {
            game,
            budget,
            workers,
            levels: ti_vec![Level::base()],
            root: NodeId(0),
            stand_ins: StandIns::new(),
            level_bytes: ti_vec![0],
            bytes: 0,
            other_bytes: 0,
            lower_bound: 1,
            options: OptionClasses::default(),
            shelving: Shelving::default(),
            marks: Marks::default(),
            union: Vec::new(),
            scratch: Vec::new(),
        }
    }

    pub fn top(&self) -> &Level {
        self.levels.last().expect("a tower has level 0")
    }

    pub fn top_id(&self) -> LevelId {
        self.levels.next_key().below()
    }

    /// The classes of the top level.
    pub fn monoid(&self) -> ClassMonoid<'_> {
        ClassMonoid(&self.levels.raw)
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.other_bytes + self.options.bytes()
    }

    /// Gives `heap` a level on top, and returns the call that solves it. Once that has closed, the level's
    /// nodes are the elements of the quotient.
    pub fn push_level(&mut self, heap: u32) -> Frame {
        self.shelve_idle_levels();
        self.shelving.pushes += 1;
        let top = self.levels.push_and_get_key(Level { last_call: self.shelving.pushes, ..Level::new(heap) });
        self.level_bytes.push(0);
        Frame { slices: vec![self.root], ..self.frame(top, Vec::new()) }
    }

    /// Works on `frames`, each called by the one before, until one of them closes. Returns the node of the
    /// first once it has closed. `observe` is told the lower bound on the order as it rises.
    pub fn advance(
        &mut self,
        frames: &mut Vec<Frame>,
        observe: impl Fn(usize),
    ) -> Result<Option<NodeId>, Halt> {
        loop {
            let frame = frames.last_mut().expect("a call is under way");
            let Some(cycle_start) = frame.cycle_start() else {
                let lower = frame.level.below();
                let longest = &mut self.levels[frame.level].longest_lasso;
                *longest = frame.slices.len().max(*longest);
                if frame.slices.len() % 16 == 15 {
                    self.budget.admit(self.bytes() + 4 * frame.slices.len())?;
                }
                self.reach(lower)?;
                let context = self.next_context(frame)?;
                match self.look_up(lower, &context) {
                    Some(node) => {
                        self.debug_assert_solves(lower, &context, node);
                        frame.slices.push(node);
                    }
                    None => frames.push(self.frame(lower, context)),
                }
                continue;
            };
            let Frame { level, context, slices, .. } = frames.pop().expect("the frame is still there");
            let node = self.levels[level].nodes.intern_lasso(&slices, cycle_start);
            self.close(level)?;
            observe(self.lower_bound);
            if level == self.top_id() {
                self.root = node;
                self.debug_assert_finished();
                return Ok(Some(node));
            }
            let settled = self.levels[level].members.rows();
            if node.index() < settled {
                // The node is known, so the look-up failed on need bits that split classes inherited.
                self.refresh_need(level, node)?;
            } else if let Some(failed) = self.settle(level)? {
                self.promote(level, failed, settled)?;
                frames.iter_mut().for_each(|frame| frame.level = frame.level.above());
                frames.push(self.frame(level.above(), context));
                continue;
            }
            self.debug_assert_solves(level, &context, node);
            let Some(caller) = frames.last_mut() else { return Ok(Some(node)) };
            caller.slices.push(node);
            return Ok(None);
        }
    }

    pub fn frame(&self, level: LevelId, context: Vec<NodeId>) -> Frame {
        let shape = self.levels[level].nodes.shape_of(&context);
        Frame { level, shifted: context.clone(), context, shape, slices: Vec::new(), last_look: 0 }
    }

    /// The S for the frame's next slice: the slice of its own S, and the moves into its last slice.
    fn next_context(&mut self, frame: &mut Frame) -> Result<Vec<NodeId>, Halt> {
        self.update_plan(frame.level)?;
        let (level, lower) = (&self.levels[frame.level], &self.levels[frame.level.below()]);
        let mut context = Vec::with_capacity(frame.shifted.len() + level.plan.option_count());
        context.extend(frame.shifted.iter().map(|&node| level.nodes.head[node]));
        frame.shifted.iter_mut().for_each(|node| *node = level.nodes.tail[*node]);
        if let Some(&last) = frame.slices.last() {
            level.plan.run(lower, &[last], &mut self.scratch, &mut context);
        }
        self.marks.dedup(&mut context, 0, lower.nodes.len());
        Ok(context)
    }

    pub fn look_up(&mut self, level: LevelId, context: &[NodeId]) -> Option<NodeId> {
        let level = &self.levels[level];
        level.members.shared_union(context, &mut self.union, self.workers);
        level.members.find_row(&level.needs, &self.union).map(NodeId::from)
    }

    pub fn update_plan(&mut self, level: LevelId) -> Result<(), Halt> {
        let (below, level) = class_monoid::split_at(&mut self.levels, level);
        let lower = below.top();
        if level.plan.lower_classes != lower.classes.len() {
            self.options.reset(&lower.heap_classes);
            level.plan = Plan::new(lower, &self.options.of(self.game, level.heap, below, self.budget)?);
        }
        Ok(())
    }

    pub fn count_bytes(&mut self, level: LevelId) {
        let bytes = self.levels[level].bytes();
        self.bytes = self.bytes - std::mem::replace(&mut self.level_bytes[level], bytes) + bytes;
        self.shelving.is_large |= self.bytes >= self.shelving.least_bytes;
    }

    /// A check on the budget, given the memory that work on `level` adds.
    pub fn admission(&mut self, level: LevelId) -> impl Fn(usize) -> Result<(), Stop> + Sync + use<'a> {
        self.count_bytes(level);
        let (budget, bytes) = (self.budget, self.bytes());
        move |more: usize| budget.admit(bytes.saturating_add(more))
    }

    pub fn close(&mut self, id: LevelId) -> Result<(), Stop> {
        let admit = self.admission(id);
        let (below, level) = class_monoid::split_at(&mut self.levels, id);
        let (nodes, generators) = (&mut level.nodes, below.top().generators());
        let before = nodes.bytes();
        let result =
            admit(0).and_then(|()| nodes.close(generators, self.workers, |bytes| admit(bytes - before)));
        self.lower_bound = self.lower_bound.max(nodes.len());
        result.inspect(|()| self.debug_assert_closed(id))
    }

    /// Gives a rider of level `id` a level just above it. The first `old_nodes` nodes respect the
    /// rider's stand-in, so each becomes one lasso, and keeps the number that the next level knows it by.
    fn promote(&mut self, id: LevelId, rider: usize, old_nodes: usize) -> Result<(), Halt> {
        let lower = &mut self.levels[id];
        let mut level = Level { last_call: lower.last_call, ..Level::new(lower.heap + 1 + rider as u32) };
        level.riders = lower.riders.split_off(rider);
        let class =
            ClassMonoid(&self.levels[..=id].raw).class_of(self.stand_ins.heaps(level.riders.remove(0)));
        let lower = &self.levels[id];
        let mut tails: ByNode<NodeId> = (0..old_nodes).map(NodeId::from).collect();
        for heap in lower.classes.word(class) {
            let table = lower.table(lower.table_index(heap));
            tails.iter_mut().for_each(|node| *node = table.of(*node));
        }
        level.nodes = Nodes::from_tails(&tails);
        self.levels.insert(id.above(), level);
        self.level_bytes.insert(id.above(), 0);
        self.close(id.above())?;
        let failed = self.settle(id.above())?;
        assert!(
            failed.is_none() && self.levels[id.above()].nodes.len() == old_nodes,
            "old nodes respect the riders"
        );

        let [lower, level, upper] = &mut self.levels[id..=id.above().above()].raw else {
            unreachable!("the top level tests no riders")
        };
        let mut embed: ByClass<ClassId> = ti_vec![ClassId::NONE; level.classes.len()];
        for (lower_class, &class) in level.classes.embed.iter_enumerated() {
            embed[class] =
                upper.classes.embed[lower.classes.ancestor(lower_class, upper.classes.embed.len())];
        }
        upper.classes.embed = embed;
        upper.plan = Plan::default();
        Ok(())
    }
}
