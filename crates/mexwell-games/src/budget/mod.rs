//! The limits of a long computation, and the way it reports progress.

mod workers;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

pub use self::workers::Workers;

/// Why a computation ended before its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// The time limit passed.
    #[error("the time limit")]
    Time,
    /// Going on would have passed the memory limit.
    #[error("the memory limit")]
    Memory,
    /// The caller asked for a stop, as Ctrl-C does.
    #[error("an interrupt")]
    Interrupt,
}

/// How far a computation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The quotient solver is at work on `heap`.
    Quotient {
        /// The heap being solved.
        heap: u64,
        /// The order of the quotient of the heaps before it.
        order: usize,
        /// A proved lower bound on the order with this heap.
        next_order_at_least: usize,
    },
    /// A Grundy sequence is known up to `heap`.
    Sequence {
        /// The last heap finished.
        heap: u64,
        /// The heap at which the run will end, if that is known.
        last_heap: Option<u64>,
        /// The time for heap n grows about as n to this power.
        cost_exponent: u32,
    },
    /// A census has extended `done` of the `total` monoids of this order.
    Census {
        /// The order of the monoids in hand.
        order: usize,
        /// Those finished.
        done: usize,
        /// Those in all.
        total: usize,
    },
    /// A table has `done` of its `total` cells.
    Table {
        /// Cells finished.
        done: usize,
        /// Cells in all.
        total: usize,
    },
    /// A search has listed the moves of this many positions.
    Search {
        /// Those of the game in hand.
        positions: u64,
    },
    /// The checker has finished `done` of the `total` steps of one stage.
    Check {
        /// What the stage verifies.
        stage: &'static str,
        /// Steps finished.
        done: u64,
        /// Steps in all.
        total: u64,
    },
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Quotient { heap, order, next_order_at_least } if next_order_at_least > order => {
                write!(f, "heap {heap}: order at least {next_order_at_least}, from {order}")
            }
            Self::Quotient { heap, order, .. } => write!(f, "heap {heap}: order {order}"),
            Self::Sequence { heap, last_heap: Some(last), .. } => write!(f, "heap {heap} of {last}"),
            Self::Sequence { heap, .. } => write!(f, "heap {heap}"),
            Self::Census { order, done, total } => {
                write!(f, "extending monoids of order {order}: {done} of {total}")
            }
            Self::Table { done, total } => write!(f, "{done} of {total} cells"),
            Self::Search { positions } => write!(f, "{positions} positions searched"),
            Self::Check { stage, done, total } => write!(f, "checking {stage}: {done} of {total}"),
        }
    }
}

/// Limits on time, memory and threads, with hooks for interrupts and progress.
///
/// The default has no time limit, [`Budget::DEFAULT_MEMORY`] and one thread. A search whose table is full goes on if
/// there is a time limit or an interrupt to end it, and otherwise stops.
///
/// ```
/// use std::time::Duration;
///
/// use mexwell_core::games::Stop;
/// use mexwell_core::Budget;
///
/// let budget = Budget::default().with_memory_limit(1 << 20);
/// assert_eq!(budget.poll(), Ok(()));
/// assert_eq!(budget.admit(2 << 20), Err(Stop::Memory));
/// assert_eq!(budget.with_time_limit(Duration::ZERO).poll(), Err(Stop::Time));
/// ```
#[derive(Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    memory: u64,
    threads: usize,
    interrupted: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    is_overfull: Option<fn() -> bool>,
    observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            deadline: None,
            memory: Self::DEFAULT_MEMORY,
            threads: 1,
            interrupted: None,
            is_overfull: None,
            observer: None,
        }
    }
}

impl Budget {
    /// The memory limit, in bytes, unless another is set.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// Stops all work under this budget once `limit` has passed, counted from this call.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.deadline = Instant::now().checked_add(limit);
        self
    }

    /// Stops a computation before its tables take more than `bytes`.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.memory = bytes;
        self
    }

    /// Allows this many threads. Results do not depend on the number.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Stops as soon as `interrupted` returns true. It is called often.
    #[must_use]
    pub fn with_interrupt(mut self, interrupted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.interrupted = Some(Arc::new(interrupted));
        self
    }

    /// Stops for memory when `is_overfull` returns true, whatever the computation's own count says. It is called often.
    #[must_use]
    pub fn with_memory_gauge(mut self, is_overfull: fn() -> bool) -> Self {
        self.is_overfull = Some(is_overfull);
        self
    }

    /// Reports progress to `observer`. It is called often, so it should throttle its own output.
    #[must_use]
    pub fn with_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// This budget, with `bytes` set aside for something that keeps its own account.
    pub fn without(&self, bytes: usize) -> Self {
        self.clone().with_memory_limit(self.memory.saturating_sub(bytes as u64))
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// This budget, for one turn of some work that can be taken up again.
    pub fn for_at_most(&self, time: Duration) -> Self {
        Self {
            deadline: self.deadline.into_iter().chain(Instant::now().checked_add(time)).min(),
            ..self.clone()
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Call this now and then in a long loop of your own, so that it ends when Mexwell's would.
    ///
    /// # Errors
    /// Time is up, the caller has interrupted, or its gauge says that memory is full.
    pub fn poll(&self) -> Result<(), Stop> {
        if self.interrupted.as_ref().is_some_and(|interrupted| interrupted()) {
            return Err(Stop::Interrupt);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Time);
        }
        if self.is_overfull.is_some_and(|is_overfull| is_overfull()) {
            return Err(Stop::Memory);
        }
        Ok(())
    }

    /// As [`Budget::poll`], for a computation that is about to hold `bytes` in all.
    ///
    /// # Errors
    /// That is over the memory limit, or [`Budget::poll`] fails.
    pub fn admit(&self, bytes: usize) -> Result<(), Stop> {
        if bytes as u64 > self.memory {
            return Err(Stop::Memory);
        }
        self.poll()
    }

    pub fn report(&self, progress: Progress) {
        if let Some(observer) = &self.observer {
            observer(progress);
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("deadline", &self.deadline)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// A budget, with the memory that some tables have taken of it.
#[derive(Default)]
pub struct Ledger {
    pub budget: Budget,
    bytes: usize,
    is_capped: bool,
}

impl Ledger {
    /// Counts `bytes` more for good, if they fit.
    pub fn charge(&mut self, bytes: usize) -> Result<(), Stop> {
        self.budget.admit(self.bytes.saturating_add(bytes))?;
        self.bytes += bytes;
        Ok(())
    }

    /// Counts `bytes` that are already in use. The next charge fails if they were too many.
    pub fn record(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    pub fn refund(&mut self, bytes: usize) {
        self.bytes -= bytes;
    }

    /// The memory that is left.
    pub fn room(&self) -> u64 {
        self.budget.memory.saturating_sub(self.bytes as u64)
    }

    /// What is left of the budget, but no more than `bytes`, for work that keeps its own account.
    pub fn spare(&self, bytes: u64) -> Budget {
        self.budget.clone().with_memory_limit(self.room().min(bytes))
    }

    /// Leaves room for at most `bytes` more, until it is given what this returns.
    pub fn cap(&mut self, bytes: u64) -> Uncapped {
        let uncapped = Uncapped(self.budget.clone(), self.is_capped);
        self.is_capped = true;
        self.budget.memory = self.budget.memory.min(self.bytes as u64 + bytes);
        uncapped
    }

    pub fn uncap(&mut self, uncapped: Uncapped) {
        Uncapped(self.budget, self.is_capped) = uncapped;
    }

    /// Whether only its room can bound the work, so that a search must stop and not forget.
    pub fn bounds_work(&self) -> bool {
        self.is_capped || self.budget.deadline.is_none() && self.budget.interrupted.is_none()
    }
}

pub struct Uncapped(Budget, bool);
