//! What the assignment functions return.

/// An assignment of least cost.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assignment {
    /// The total cost.
    pub cost: i128,
    /// Each row's column. `None` only if there are more rows than columns.
    pub columns: Vec<Option<usize>>,
    /// Half of the proof: a row's dual and a column's sum to at most the cost of their pair, and to
    /// exactly that if it is chosen.
    pub row_duals: Vec<i128>,
    /// The other half. On the longer side no dual is positive, and those not used are 0.
    pub column_duals: Vec<i128>,
}

impl Assignment {
    /// Another solver's result, to be verified.
    pub fn new(
        cost: i128,
        columns: Vec<Option<usize>>,
        row_duals: Vec<i128>,
        column_duals: Vec<i128>,
    ) -> Self {
        Self { cost, columns, row_duals, column_duals }
    }
}

/// The cheapest of the largest sets of pairs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SparseAssignment {
    /// The total cost.
    pub cost: i128,
    /// Each row's column.
    pub columns: Vec<Option<usize>>,
    /// For the rows and for the columns, which are in the cover of a [`BipartiteMatching`](crate::matching::BipartiteMatching).
    pub cover: [Vec<bool>; 2],
    /// For the rows and for the columns, the potentials of a
    /// [`CheapestMatching`](crate::matching::CheapestMatching).
    pub potentials: [Vec<i128>; 2],
}

impl SparseAssignment {
    /// Another solver's result, to be verified.
    pub fn new(
        cost: i128,
        columns: Vec<Option<usize>>,
        cover: [Vec<bool>; 2],
        potentials: [Vec<i128>; 2],
    ) -> Self {
        Self { cost, columns, cover, potentials }
    }
}

/// What a [`real_assignment`](super::real_assignment) or a
/// [`sparse_real_assignment`](super::sparse_real_assignment) seeks.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct Objective {
    pub(super) maximise: bool,
    pub(super) alone: Option<f64>,
}

impl Objective {
    /// The least total.
    pub fn minimise() -> Self {
        Self { maximise: false, alone: None }
    }

    /// The greatest total.
    pub fn maximise() -> Self {
        Self { maximise: true, alone: None }
    }

    /// Lets any row or column stay alone, which adds `each` to the total. A pair is then made only
    /// if it is better than twice that, so a gate of g is `alone_at(g / 2.0)`.
    ///
    /// # Panics
    ///
    /// If `each` is not finite.
    #[must_use]
    pub fn alone_at(self, each: f64) -> Self {
        assert!(each.is_finite(), "staying alone must have a finite cost");
        Self { alone: Some(each), ..self }
    }
}

/// A best assignment of decimal costs.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RealAssignment {
    /// The sum over the pairs, and over the rows and columns left alone if that has a cost.
    pub total: f64,
    /// Each row's column.
    pub columns: Vec<Option<usize>>,
    /// No assignment is better by more than this.
    pub error_bound: f64,
    pub(super) rounding: Rounding,
    /// The solution of the rounded problem.
    pub(super) proof: Assignment,
}

impl RealAssignment {
    /// Another solver's result, to be verified.
    ///
    /// `proof` solves the integer problem in which each cost is divided by 2 to the `exponent` and
    /// cut towards 0. Before that, costs are negated when maximising, and lowered to twice the cost
    /// of staying alone. The error bound follows from the exponent.
    pub fn new(total: f64, columns: Vec<Option<usize>>, exponent: i32, proof: Assignment) -> Self {
        let pairs = proof.columns.iter().flatten().count() as f64;
        let error_bound = 2.0 * pairs * 2f64.powi(exponent);
        Self { total, columns, error_bound, rounding: Rounding { cap: f64::MAX, exponent }, proof }
    }
}

/// A best assignment among listed pairs with decimal costs.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SparseRealAssignment {
    /// The sum over the pairs, and over the rows and columns left alone if that has a cost.
    pub total: f64,
    /// Each row's column.
    pub columns: Vec<Option<usize>>,
    /// No assignment is better by more than this.
    pub error_bound: f64,
    pub(super) rounding: Rounding,
    /// The solution of the rounded problem.
    pub(super) proof: SparseAssignment,
}

impl SparseRealAssignment {
    /// Another solver's result, to be verified.
    ///
    /// `proof` solves the integer problem of [`RealAssignment::new`], less the pairs that are no
    /// better than staying alone. If staying alone has a cost, row i may also take column
    /// `columns + i` at twice that. With more rows than columns, it is column i that may take row
    /// `rows + i`.
    pub fn new(
        total: f64,
        columns: Vec<Option<usize>>,
        exponent: i32,
        proof: SparseAssignment,
    ) -> Self {
        let pairs = proof.columns.iter().flatten().count() as f64;
        let error_bound = 2.0 * pairs * 2f64.powi(exponent);
        Self { total, columns, error_bound, rounding: Rounding { cap: f64::MAX, exponent }, proof }
    }
}

/// Costs are lowered to `cap`, and cut to integer multiples of two to the `exponent`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rounding {
    pub cap: f64,
    pub exponent: i32,
}

/// Why there is no assignment.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AssignmentError {
    /// Too many pairs are forbidden. For as many pairs as can be had, see
    /// [`min_cost_maximum_matching`](crate::matching::min_cost_maximum_matching).
    #[error("no full assignment exists: {} rows or columns have too few partners", crowded.len())]
    Infeasible {
        /// Rows, or columns if those are fewer, that together allow fewer partners than they need.
        crowded: Vec<usize>,
    },
    /// The matrix's rows differ in length.
    #[error("row {row} is not as long as row 0")]
    Ragged {
        /// The first such row.
        row: usize,
    },
    /// A side has 2³² or more entries, or there is no memory for a copy of the matrix.
    #[error("the matrix is too large to hold")]
    TooLarge,
    /// Its [`Control`](crate::Control) cancelled the solve.
    #[error("the solve was cancelled")]
    Cancelled,
    /// A cost is NaN, or infinitely good.
    #[error("the cost of row {row} and column {column} is NaN, or infinitely good")]
    #[non_exhaustive]
    NotANumber {
        /// The first such entry's row.
        row: usize,
        /// Its column.
        column: usize,
    },
    /// A triple names a row or a column that is not there.
    #[error("triple {triple} is outside the rows and columns")]
    #[non_exhaustive]
    OutOfRange {
        /// The position of the first such triple.
        triple: usize,
    },
}
