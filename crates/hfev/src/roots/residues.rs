//! Arithmetic modulo a monic polynomial of small degree, by tables.

use alloc::vec::Vec;

use gf2n::batch::{Run, Term, Workspace};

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
        let term = |i: usize| Term::new(ring.squares.at(i), rows[2 * i - degree], 0);
        ring.high_terms = (degree.div_ceil(2)..degree).map(term).collect();
        ring
    }

    pub fn degree(&self) -> usize {
        self.tail.len()
    }

    /// `count` new zero residues.
    pub fn allocate(&self, space: &mut Workspace<'_>, count: usize) -> Vec<Run> {
        let all = space.allocate(count * self.degree());
        (0..count).map(|i| all.slice(i * self.degree()..(i + 1) * self.degree())).collect()
    }

    /// New residues Xⁱ·`residue` for i below `count`.
    pub fn multiples(&self, space: &mut Workspace<'_>, residue: Run, count: usize) -> Vec<Run> {
        let (rows, top) = (self.allocate(space, count), self.degree() - 1);
        space.copy(rows[0], residue);
        for pair in rows.windows(2) {
            space.scale(pair[1], pair[0].at(top), self.tail);
            space.add(pair[1].slice(1..), pair[0].slice(..top));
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

/// The terms of `vector` times the matrix with these `rows`.
pub fn times_matrix(vector: Run, rows: &[Run]) -> Vec<Term> {
    rows.iter().enumerate().map(|(i, &row)| Term::new(vector.at(i), row, 0)).collect()
}
