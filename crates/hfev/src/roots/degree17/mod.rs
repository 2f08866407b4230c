#![doc = include_str!("degree17.md")]

mod frobenius;
mod remainders;
#[cfg(test)]
mod tests;
mod traces;

use gf2n::{
    Field,
    batch::{FrobeniusTable, Rows, Run, Workspace},
};

use frobenius::Frobenius;
pub use remainders::LANES;

const DEGREE: usize = Rows::WIDTH;

/// Finds gcd(F, X^(2ⁿ) − X) for one monic F of degree 17 after another.
pub struct Solver<'a> {
    rows: Rows<'a>,
    frobenius: Frobenius,
    table: &'a FrobeniusTable,
}

impl<'a> Solver<'a> {
    /// Whether there can be a solver for polynomials with these ascending exponents.
    pub fn suits(field: &Field, exponents: &[usize]) -> bool {
        exponents.last() == Some(&DEGREE) && Rows::supports(field)
    }

    /// The table that a solver needs. It depends only on the field, so a key keeps it.
    pub fn tabulate(space: &mut Workspace<'_>) -> FrobeniusTable {
        Frobenius::new(space.field().degree()).tabulate(space)
    }

    /// A solver for single polynomials.
    pub fn new(space: &Workspace<'a>, table: &'a FrobeniusTable) -> Self {
        Self::with_rows(space, table, frobenius::ROWS + remainders::ROWS)
    }

    /// A solver that also has room for [`Self::linear_factors_in_lanes`].
    pub fn with_lanes(space: &Workspace<'a>, table: &'a FrobeniusTable) -> Self {
        Self::with_rows(space, table, frobenius::ROWS + remainders::ROWS + remainders::LANE_ROWS)
    }

    fn with_rows(space: &Workspace<'a>, table: &'a FrobeniusTable, count: usize) -> Self {
        Self {
            rows: Rows::new(space, count),
            frobenius: Frobenius::new(space.field().degree()),
            table,
        }
    }

    /// A new run of a multiple of the GCD, for F = Σ `coefficients[i]`·X^`exponents[i]`.
    pub fn linear_factors(
        &mut self,
        space: &mut Workspace<'_>,
        exponents: &[usize],
        coefficients: Run,
    ) -> Run {
        let pair =
            self.frobenius.minus_x(&mut self.rows, self.table, space, exponents, coefficients);
        remainders::gcd(&mut self.rows, space, pair)
    }

    /// Replaces the coefficients of up to [`LANES`] polynomials by their [`Self::linear_factors`].
    pub fn linear_factors_in_lanes(
        &mut self,
        space: &mut Workspace<'_>,
        exponents: &[usize],
        polynomials: &mut [Run],
    ) {
        // With most lanes of a vector idle, one GCD after another is quicker.
        if polynomials.len() < 3 {
            for polynomial in polynomials {
                *polynomial = self.linear_factors(space, exponents, *polynomial);
            }
            return;
        }
        for (lane, &coefficients) in polynomials.iter().enumerate() {
            let pair =
                self.frobenius.minus_x(&mut self.rows, self.table, space, exponents, coefficients);
            remainders::fill_lane(&mut self.rows, lane, pair);
        }
        remainders::gcd_in_lanes(&mut self.rows, space, polynomials);
    }
}
