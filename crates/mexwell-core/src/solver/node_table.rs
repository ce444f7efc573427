//! The residual of every node of a level by one heap. A tower has a table for each pair of a level and a generator, so
//! an entry takes two bytes for as long as that holds it.

use super::ids::NodeId;

#[derive(Clone, Debug)]
pub(crate) enum NodeTable {
    /// Each entry is one more than its node, so that 0 is [`NodeId::NONE`].
    Narrow(Vec<u16>),
    Wide(Vec<NodeId>),
}

/// A [`NodeTable`], or the tails of a level, to read.
#[derive(Clone, Copy)]
pub(crate) enum NodeMap<'a> {
    Narrow(&'a [u16]),
    Wide(&'a [NodeId]),
}

impl NodeMap<'_> {
    #[inline(always)]
    pub fn of(self, node: NodeId) -> NodeId {
        match self {
            Self::Narrow(entries) => widened(entries[node.index()]),
            Self::Wide(entries) => entries[node.index()],
        }
    }

    /// Sets each of `residuals` to that of its node. The width is tested once.
    #[inline]
    pub fn apply(self, nodes: &[NodeId], residuals: &mut [NodeId]) {
        let pairs = residuals.iter_mut().zip(nodes);
        match self {
            Self::Narrow(entries) => pairs.for_each(|(to, &node)| *to = widened(entries[node.index()])),
            Self::Wide(entries) => pairs.for_each(|(to, &node)| *to = entries[node.index()]),
        }
    }

    pub fn len(self) -> usize {
        match self {
            Self::Narrow(entries) => entries.len(),
            Self::Wide(entries) => entries.len(),
        }
    }

    pub fn append_to<T: From<NodeId>>(self, list: &mut Vec<T>) {
        match self {
            Self::Narrow(entries) => list.extend(entries.iter().map(|&entry| widened(entry).into())),
            Self::Wide(entries) => list.extend(entries.iter().map(|&entry| entry.into())),
        }
    }
}

#[inline(always)]
fn widened(entry: u16) -> NodeId {
    NodeId(u32::from(entry).wrapping_sub(1))
}

impl Default for NodeTable {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl NodeTable {
    #[inline(always)]
    pub fn map(&self) -> NodeMap<'_> {
        match self {
            Self::Narrow(entries) => NodeMap::Narrow(entries),
            Self::Wide(entries) => NodeMap::Wide(entries),
        }
    }

    #[inline(always)]
    pub fn of(&self, node: NodeId) -> NodeId {
        self.map().of(node)
    }

    pub fn len(&self) -> usize {
        self.map().len()
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Narrow(entries) => 2 * entries.capacity(),
            Self::Wide(entries) => 4 * entries.capacity(),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, node: NodeId, residual: NodeId) {
        match (&mut *self, u16::try_from(residual.0.wrapping_add(1))) {
            (Self::Narrow(entries), Ok(entry)) => entries[node.index()] = entry,
            (Self::Wide(entries), _) => entries[node.index()] = residual,
            (Self::Narrow(_), Err(_)) => self.widen_for(node, residual),
        }
    }

    #[cold]
    fn widen_for(&mut self, node: NodeId, residual: NodeId) {
        let mut entries = Vec::new();
        self.map().append_to(&mut entries);
        entries[node.index()] = residual;
        *self = Self::Wide(entries);
    }

    /// Adds entries that are not yet known, up to `length` in all.
    pub fn lengthen(&mut self, length: usize) {
        // Doubling would waste too much of the memory limit.
        fn lengthen<T: Copy>(entries: &mut Vec<T>, length: usize, unknown: T) {
            if length > entries.capacity() {
                entries.reserve_exact(length - entries.len() + length / 4);
            }
            entries.resize(length, unknown);
        }
        match self {
            Self::Narrow(entries) => lengthen(entries, length, 0),
            Self::Wide(entries) => lengthen(entries, length, NodeId::NONE),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_keeps_its_entries_when_one_needs_four_bytes() {
        let (mut table, mut plain) = (NodeTable::default(), Vec::new());
        for residual in [0, 65_534, u32::MAX, 65_535, 7, 1 << 20].map(NodeId) {
            plain.extend([NodeId::NONE, residual]);
            table.lengthen(plain.len());
            table.set(NodeId::from(plain.len() - 1), residual);
            assert!((0..table.len()).map(|node| table.of(node.into())).eq(plain.iter().copied()));
        }
    }
}
