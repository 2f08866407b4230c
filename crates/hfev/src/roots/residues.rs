//! Arithmetic modulo a monic polynomial of small degree, by tables.

use alloc::vec::Vec;

use gf2n::batch::{Pair, Run, Term, Workspace};

/// The ring K\[X\] / g. A residue is a run of deg g slots.
pub struct Residues {
    /// g without its leading term, which is X^d mod g.
    tail: Run,
    /// The squared coefficients of the residue that is being squared.
    squares: Run,
    /// Their products with X^(2i) mod g, for the i where that is no monomial.
    high_terms: Vec<Term>,
}

impl Residues {
    /// `modulus` is monic, and of degree at least two.
    pub fn new(space: &mut Workspace<'_>, modulus: Run) -> Self {
        let degree = modulus.len() - 1;
        let mut ring = Self {
            tail: modulus.slice(..degree),
            squares: space.allocate(degree),
            high_terms: Vec::new(),
        };
        let rows = ring.multiples(space, ring.tail, degree - 1);
        let term = |i: usize| Term::new(ring.squares.at(i), ring.row(rows, 2 * i - degree), 0);
        ring.high_terms = (degree.div_ceil(2)..degree).map(term).collect();
        ring
    }

    pub fn degree(&self) -> usize {
        self.tail.len()
    }

    /// One of the residues that lie end to end in `rows`.
    pub fn row(&self, rows: Run, index: usize) -> Run {
        rows.slice(index * self.degree()..).slice(..self.degree())
    }

    /// New rows Xⁱ·`residue` for i below `count`.
    pub fn multiples(&self, space: &mut Workspace<'_>, residue: Run, count: usize) -> Run {
        let (rows, top) = (space.allocate(count * self.degree()), self.degree() - 1);
        space.copy(self.row(rows, 0), residue);
        for i in 1..count {
            let (previous, row) = (self.row(rows, i - 1), self.row(rows, i));
            space.scale(row, previous.at(top), self.tail);
            space.add(row.slice(1..), previous.slice(..top));
        }
        rows
    }

    /// `out` = `residue`². They may be the same run.
    pub fn square(&self, space: &mut Workspace<'_>, out: Run, residue: Run) {
        space.frobenius(self.squares, residue, 1);
        space.sum_products(out, &self.high_terms);
        space.add_spread(out, self.squares.slice(..self.degree().div_ceil(2)));
    }
}

/// A linear map on residues. Row i is paired with the row half the matrix further down.
pub struct Matrix {
    /// The residue that [`Self::apply`] maps.
    pub input: Run,
    /// The products of the inputs of each pair.
    excess: Run,
    terms: Vec<Term>,
    pairs: Vec<Pair>,
}

impl Matrix {
    /// Pairs do not repay their extra multiplications on rows of fewer whole vectors than this.
    const MIN_PAIRED_VECTORS: usize = 4;

    pub fn new(space: &mut Workspace<'_>, ring: &Residues, rows: Run) -> Self {
        let degree = ring.degree();
        let paired = degree >= Self::MIN_PAIRED_VECTORS * space.backend().lanes();
        let half = if paired { degree / 2 } else { 0 };
        let [input, excess, products] =
            [degree, half, half * degree].map(|len| space.allocate(len));
        let [upper, lower] = [0, half].map(|row| rows.slice(row * degree..(row + half) * degree));
        space.multiply(products, upper, lower);
        let pair = |i: usize| {
            let scalars = [input.at(i), input.at(half + i), excess.at(i)];
            Pair::new(scalars, [upper, lower, products].map(|rows| ring.row(rows, i)), 0)
        };
        let term = |i: usize| Term::new(input.at(i), ring.row(rows, i), 0);
        let (terms, pairs) =
            ((2 * half..degree).map(term).collect(), (0..half).map(pair).collect());
        Self { input, excess, terms, pairs }
    }

    pub fn apply(&self, space: &mut Workspace<'_>, out: Run) {
        let half = self.excess.len();
        if half > 0 {
            space.multiply(self.excess, self.input.slice(..half), self.input.slice(half..2 * half));
        }
        space.sum_pairs(out, &self.terms, &self.pairs);
    }
}
