//! The numbers of levels, nodes, classes and stand-ins, as types that index only their own lists.
//!
//! A node or a class is numbered within its level, so the type does not say which level it is of.

use typed_index_collections::TiVec;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u32);

        impl From<usize> for $name {
            #[inline]
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl From<$name> for usize {
            #[inline]
            fn from(id: $name) -> Self {
                id.0 as Self
            }
        }

        impl From<$name> for u32 {
            #[inline]
            fn from(id: $name) -> Self {
                id.0
            }
        }
    };
}

id! {
    /// A level, counted from the base. Promoting a rider renumbers the levels above it.
    LevelId
}
id! {
    /// A solved set of positions. It is also a row of its level's bit matrices.
    NodeId
}
id! {
    /// A part of a level's positions. It is also a column of its level's bit matrices.
    ClassId
}
id! {
    /// A sum of heaps with levels, which takes the place of a rider.
    StandInId
}

pub(crate) type ByNode<T> = TiVec<NodeId, T>;
pub(super) type ByClass<T> = TiVec<ClassId, T>;

impl LevelId {
    /// The level of no heaps.
    pub const BASE: Self = Self(0);

    pub fn below(self) -> Self {
        Self(self.0 - 1)
    }

    pub fn above(self) -> Self {
        Self(self.0 + 1)
    }
}

impl NodeId {
    /// Not yet known.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.into()
    }
}

impl ClassId {
    /// The class of the empty position.
    pub const IDENTITY: Self = Self(0);
    /// Not yet known.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.into()
    }
}

impl StandInId {
    /// The stand-in of a heap without options, which is the empty position in every sum.
    pub const EMPTY: Self = Self(0);
}
