//! X^(2ⁿ) modulo F, by modular composition. Column c of a residue's row is its coefficient of X^(16 − c).

use core::array;

use gf2n::batch::{FrobeniusTable, Product, Rows, Run, Slot, Sum, Workspace};

use super::{
    DEGREE,
    traces::{self, restore_constant},
};

/// The column of a residue's constant term. Most steps compute only the columns before it.
pub const CONSTANT: usize = DEGREE - 1;

/// The first five squarings of X cost nothing, because X³² is in a table.
const FREE_SQUARINGS: usize = 5;

/// The row of F, from its leading one down. The next constants number the other rows.
pub const MODULUS: usize = 0;
/// The residue that each leap advances, and that ends as X^(2ⁿ).
const RESULT: usize = 1;
/// A residue's coefficients after their squarings.
const SQUARED: usize = 2;
/// X³², X³⁰, … X¹⁸.
pub const OVERFLOWS: Matrix<4> = Matrix { first: 3 };
/// h·X¹⁶, h·X¹⁵, … h·X, where h = X^(2^stride).
const MULTIPLES: Matrix<8> = Matrix { first: OVERFLOWS.end() };
/// h¹⁶, h¹⁵, … h.
const POWERS: Matrix<8> = Matrix { first: MULTIPLES.end() };
/// The traces of those powers.
const POWER_TRACES: usize = POWERS.end();
/// The traces of X¹⁶, X¹⁵, … X. The rows after it serve to compute them.
pub const TRACES: usize = POWER_TRACES + 1;

/// The number of rows that the map uses, from row 0 on.
pub const ROWS: usize = traces::END;

/// A plan for the n squarings modulo F: `head` single squarings, and then `leaps` leaps that each do
/// `stride` of them.
pub struct Frobenius {
    head: usize,
    leaps: usize,
    stride: usize,
}

impl Frobenius {
    pub fn new(n: usize) -> Self {
        let split = |stride: usize| {
            let leaps = (n - FREE_SQUARINGS) / stride;
            (n - leaps * stride, leaps, stride)
        };
        // A leap takes about as long as two and a half squarings.
        let cost =
            |&(head, leaps, stride): &(usize, usize, usize)| 2 * head.max(stride) + 5 * leaps;
        let (head, leaps, stride) =
            (n.isqrt()..=2 * n.isqrt()).map(split).min_by_key(cost).expect("the range has a value");
        Self { head, leaps, stride }
    }

    /// The table that squares the coefficients in a leap.
    pub fn tabulate(&self, space: &mut Workspace<'_>) -> FrobeniusTable {
        Rows::new(space, 0).tabulate_frobenius(space, self.stride)
    }

    /// Computes X^(2ⁿ) − X modulo F. Returns the row of F, and the row of that result.
    pub fn minus_x(
        &self,
        rows: &mut Rows<'_>,
        table: &FrobeniusTable,
        space: &Workspace<'_>,
        exponents: &[usize],
        coefficients: Run,
    ) -> [Slot; 2] {
        let [modulus, result, squared] = [MODULUS, RESULT, SQUARED].map(|index| rows.row(index));
        let terms = exponents.iter().enumerate().map(|(i, e)| (DEGREE - e, coefficients.at(i)));
        rows.load(modulus, DEGREE + 1, space, terms);
        tabulate_overflows(rows);
        traces::tabulate(rows, exponents);
        rows.frobenius_of_sixteen(rows.row(POWER_TRACES), rows.row(TRACES), table);

        let (power, h) = (MULTIPLES.row(rows, 0), POWERS.row(rows, 15));
        let mut reached = OVERFLOWS.row(rows, 0);
        for squarings in FREE_SQUARINGS..=self.head.max(self.stride) {
            if squarings > FREE_SQUARINGS {
                square(rows, power, reached);
                reached = power;
            }
            for (wanted, out) in [(self.head, result), (self.stride, h)] {
                if squarings == wanted {
                    rows.sum(out, CONSTANT, Sum::with_addend(&[], reached));
                }
            }
        }
        tabulate_powers(rows);

        let (products, excess) = (POWERS.pairs(rows, squared), POWERS.excess(rows));
        for _ in 0..self.leaps {
            rows.frobenius_of_sixteen(squared, result, table);
            rows.sum(result, CONSTANT, Sum::paired(&products, excess));
        }
        rows.add(result.right(CONSTANT - 1), rows.one());
        // X^(2ⁿ) and X have the same trace.
        rows.clear(squared);
        restore_constant(rows, result, squared);
        [modulus, result]
    }
}

/// X¹⁷ modulo F, which is F without its leading term.
fn overflow(rows: &Rows<'_>) -> Slot {
    rows.row(MODULUS).right(1)
}

/// `out` = X·`residue`.
fn shift(rows: &mut Rows<'_>, out: Slot, residue: Slot) {
    let products = [Product::scaled(residue, overflow(rows))];
    rows.sum(out, DEGREE, Sum::with_addend(&products, residue.right(1)));
}

/// `out` = `residue`², but for its constant term. They may be the same row.
fn square(rows: &mut Rows<'_>, out: Slot, residue: Slot) {
    let squared = rows.row(SQUARED);
    rows.square_columns(squared, CONSTANT, residue);
    let products = OVERFLOWS.pairs(rows, squared);
    let high = Sum::paired(&products, OVERFLOWS.excess(rows));
    rows.sum(out, CONSTANT, high.with_spread(squared.right(DEGREE / 2)));
}

fn tabulate_overflows(rows: &mut Rows<'_>) {
    let (x17, x18) = (overflow(rows), OVERFLOWS.row(rows, 7));
    shift(rows, x18, x17);
    for index in (0..7).rev() {
        let (out, lower) = (OVERFLOWS.row(rows, index), OVERFLOWS.row(rows, index + 1));
        let products = [Product::scaled(lower, x18), Product::scaled(lower.right(1), x17)];
        rows.sum(out, DEGREE, Sum::with_addend(&products, lower.right(2)));
    }
    OVERFLOWS.complete(rows);
}

/// Fills [`POWERS`] from its last row. Even powers are squares, which cost half.
fn tabulate_powers(rows: &mut Rows<'_>) {
    let power = |rows: &Rows<'_>, exponent: usize| POWERS.row(rows, CONSTANT - exponent);
    let restore = |rows: &mut Rows<'_>, exponent: usize| {
        let trace = rows.row(POWER_TRACES).right(CONSTANT - exponent);
        restore_constant(rows, power(rows, exponent), trace);
    };
    let h = power(rows, 1);
    restore(rows, 1);
    (0..CONSTANT).rev().fold(h, |lower, index| {
        let out = MULTIPLES.row(rows, index);
        shift(rows, out, lower);
        out
    });
    MULTIPLES.complete(rows);

    for exponent in 2..DEGREE {
        let out = power(rows, exponent);
        if exponent % 2 == 0 {
            square(rows, out, power(rows, exponent / 2));
        } else {
            let lower = power(rows, exponent - 1);
            restore(rows, exponent - 1);
            let mut products = [Product::scaled(lower.right(CONSTANT), h); 9];
            products[..8].copy_from_slice(&MULTIPLES.pairs(rows, lower));
            rows.sum(out, CONSTANT, Sum::paired(&products, MULTIPLES.excess(rows)));
        }
    }
    POWERS.complete(rows);
}

/// A matrix of 2·`PAIRS` rows, in which adjacent rows are paired. One more row holds their *excess*: the
/// sum of each pair's product, column by column.
#[derive(Clone, Copy)]
pub struct Matrix<const PAIRS: usize> {
    first: usize,
}

impl<const PAIRS: usize> Matrix<PAIRS> {
    const fn end(self) -> usize {
        self.first + 2 * PAIRS + 1
    }

    pub fn row(self, rows: &Rows<'_>, index: usize) -> Slot {
        rows.row(self.first + index)
    }

    fn excess(self, rows: &Rows<'_>) -> Slot {
        self.row(rows, 2 * PAIRS)
    }

    /// Computes the excess, once the other rows are written.
    fn complete(self, rows: &mut Rows<'_>) {
        let products: [_; PAIRS] = array::from_fn(|i| {
            Product::columnwise(self.row(rows, 2 * i), self.row(rows, 2 * i + 1))
        });
        rows.sum(self.excess(rows), CONSTANT, Sum::of(&products));
    }

    /// The products whose sum, with the excess, is the first columns of `vector` times the matrix.
    fn pairs(self, rows: &Rows<'_>, vector: Slot) -> [Product; PAIRS] {
        array::from_fn(|i| {
            let pair = [2 * i, 2 * i + 1];
            Product::pair(pair.map(|c| vector.right(c)), pair.map(|c| self.row(rows, c)))
        })
    }
}
