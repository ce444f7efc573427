//! Takes a level's new nodes into use: splits its classes, writes the nodes' rows, and tests its riders.

use super::class_monoid::{self, ClassMonoid};
use super::ids::{ClassId, LevelId, NodeId};
use super::level::Plan;
use super::needs::Needs;
use super::riders;
use super::tower::Tower;
use crate::bits::BitMatrix;
use crate::budget::{Stop, Workers};
use crate::rules::Halt;

/// A level with fewer bits than this is settled before another thread could help.
const FEWEST_BITS_TO_SHARE: usize = 40_000;

impl Tower<'_> {
    /// Returns the index of the first rider that the new nodes refute.
    pub fn settle(&mut self, id: LevelId) -> Result<Option<usize>, Halt> {
        self.update_plan(id)?;
        let admit = self.admission(id);
        let (below, level) = class_monoid::split_at(&mut self.levels, id);
        let lower = below.top();
        let (mut members, mut needs) = (std::mem::take(&mut level.members), std::mem::take(&mut level.needs));
        let (new_nodes, old_classes) = (members.rows()..level.nodes.len(), level.classes.len());
        let workers =
            self.workers.only_if(new_nodes.end.saturating_mul(lower.classes.len()) >= FEWEST_BITS_TO_SHARE);

        let source = Needs { nodes: &level.nodes, plan: &level.plan, lower, workers, admit: &admit };
        let classes = &mut level.classes;
        let (steps, signatures) = workers.join(
            || source.steps(new_nodes.clone()),
            || {
                classes.refine(
                    level.heap,
                    (&level.nodes, new_nodes.start),
                    (&lower.classes, &lower.members),
                    &admit,
                )
            },
        );
        let (steps, signatures) = (steps?, signatures?);
        self.lower_bound = self.lower_bound.max(level.classes.len());
        let growth = members.growth(new_nodes.end, level.classes.len());
        admit(growth.saturating_mul(2).saturating_add(signatures.bytes() + steps.bytes()))?;
        level.heap_classes.clear();
        level.heap_classes.extend(lower.heap_classes.iter().map(|&class| level.classes.embed[class]));
        level.heap_classes.push(level.classes.next[ClassId::IDENTITY]);

        let (levels, upper) = (&self.levels[..=id].raw, self.levels.get(id.above()));
        let (lower, level) = (&self.levels[id.below()], &self.levels[id]);
        let (options, parents) = (&mut self.options, level.classes.parents_from(old_classes));
        let is_large = self.shelving.is_large;
        let share = |matrix: &mut BitMatrix| is_large.then(|| matrix.share(workers));
        let write_members = || {
            members.grow(new_nodes.end, parents, workers);
            signatures.write_rows(&mut members, new_nodes.clone(), workers);
            share(&mut members);
        };
        let write_needs = || {
            needs.grow(new_nodes.end, parents, workers);
            Needs { nodes: &level.nodes, plan: &level.plan, lower, workers, admit: &admit }.write(
                steps,
                new_nodes.end,
                &level.classes,
                &mut needs,
            )?;
            share(&mut needs);
            Ok::<_, Stop>(())
        };
        let test_riders = || -> Result<_, Halt> {
            let classes = riders::verify(
                levels,
                &signatures,
                (&self.stand_ins, &mut *options),
                self.game,
                self.budget,
            )?;
            // The next level's options are cheapest now, while the products of these classes are at hand.
            let stale = upper.filter(|upper| {
                classes.len() == level.riders.len() && upper.plan.lower_classes != level.classes.len()
            });
            let upper_options = stale
                .map(|upper| options.of(self.game, upper.heap, ClassMonoid(levels), self.budget))
                .transpose()?;
            Ok((classes, upper_options.map(|options| Plan::new(level, &options))))
        };
        let (written, (tested, ())) = workers.join(write_needs, || workers.join(test_riders, write_members));
        let (rider_classes, upper_plan) = tested?;
        written?;

        if let Some(plan) = upper_plan {
            self.levels[id.above()].plan = plan;
        }
        let level = &mut self.levels[id];
        (level.members, level.needs) = (members, needs);
        level.heap_classes.extend(&rider_classes);
        let failed = Some(rider_classes.len()).filter(|&passed| passed < level.riders.len());
        self.count_bytes(id);
        self.debug_assert_settled(id, new_nodes.start);
        Ok(failed)
    }

    /// Works out the need of a known node afresh.
    pub fn refresh_need(&mut self, id: LevelId, node: NodeId) -> Result<(), Halt> {
        self.update_plan(id)?;
        let admit = self.admission(id);
        let (below, level) = class_monoid::split_at(&mut self.levels, id);
        let lower = below.top();
        let source =
            Needs { nodes: &level.nodes, plan: &level.plan, lower, workers: Workers::ALONE, admit: &admit };
        source.rewrite(node, &level.classes, &mut level.needs)?;
        self.debug_assert_need(id, node);
        Ok(())
    }
}
