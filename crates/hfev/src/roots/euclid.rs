//! Greatest common divisors, by Euclid's algorithm without inversions.
//!
//! `roots.md` defines the usual step, blocks, rows and cofactors. A polynomial here is the start of an
//! allocation, whose other slots must be zero.

use alloc::vec::Vec;
use core::mem::swap;

use gf2n::{
    batch::{Pair, Run, Term, Workspace},
    residues::{PolynomialPair, Residues},
};
use simd::secret;

/// The number of steps in a block. They are found from the leading coefficients, and then applied
/// together.
const BLOCK: usize = ROOM - 1;

/// The slots for a cofactor, whose degree is at most the number of steps.
const ROOM: usize = PolynomialPair::FACTOR_LEN;

/// Below this length, finding a block's steps costs more than the block saves.
const MIN_BLOCKED_LEN: usize = 200;

/// The same for blocks that are applied to byte residues.
const MIN_RESIDUE_LEN: usize = 140;

/// A nonzero multiple of the GCD, left in the slots of `a` or `b`. Both are destroyed.
pub fn gcd(space: &mut Workspace<'_>, a: Run, b: Run) -> Run {
    gcd_with(space, a, b, None)
}

/// [`gcd`], which holds long remainders as byte residues if it is given their tables.
pub fn gcd_with(space: &mut Workspace<'_>, a: Run, b: Run, residues: Option<&Residues<'_>>) -> Run {
    let mark = space.mark();
    let scratch = Scratch::new(space);
    let (mut older, mut newer) = (trim(space, a), trim(space, b));
    loop {
        if older.len() < newer.len() {
            swap(&mut older, &mut newer);
        }
        older = match (newer.len(), older.len() - newer.len(), residues) {
            (0 | 1, ..) => break,
            (MIN_RESIDUE_LEN..PolynomialPair::MAX_LEN, 1, Some(residues)) => {
                let rest;
                [newer, rest] = scratch.cancel_on_residues(residues, space, older, newer);
                rest
            }
            (MIN_BLOCKED_LEN.., 1, _) => {
                let rest;
                [newer, rest] = scratch.cancel_block(space, older, newer);
                rest
            }
            (_, 1, _) => scratch.cancel_two(space, older, newer),
            _ => scratch.cancel_one(space, older, newer),
        };
        older = trim(space, older);
    }
    space.release(mark);
    if newer.is_empty() { older } else { newer }
}

/// Whether a polynomial is coprime to its derivative.
pub fn is_square_free(space: &mut Workspace<'_>, polynomial: Run) -> bool {
    let mark = space.mark();
    let (copy, derivative) =
        (space.allocate(polynomial.len()), space.allocate(polynomial.len() - 1));
    space.copy(copy, polynomial);
    for odd in (1..polynomial.len()).step_by(2) {
        space.copy(derivative.at(odd - 1), polynomial.at(odd));
    }
    let square_free = gcd(space, copy, derivative).len() == 1;
    space.release(mark);
    square_free
}

/// Divides a polynomial by its leading coefficient.
pub fn make_monic(space: &mut Workspace<'_>, polynomial: Run) {
    let mark = space.mark();
    let inverse = space.allocate(1);
    space.invert(inverse, leading(polynomial));
    space.scale(polynomial, inverse, polynomial);
    space.release(mark);
}

fn leading(polynomial: Run) -> Run {
    polynomial.at(polynomial.len() - 1)
}

/// Drops leading zeros.
fn trim(space: &Workspace<'_>, mut polynomial: Run) -> Run {
    // Public: in a real field the degrees show the number of roots and nothing else.
    while !polynomial.is_empty() && secret::reveal(space.zero_mask(leading(polynomial))) {
        polynomial = polynomial.slice(..polynomial.len() - 1);
    }
    polynomial
}

/// Where the leading coefficients start in a row. They lie in the room of the second cofactor, and make
/// way as it grows.
const TOP: usize = ROOM + 3;

/// The rows that a block starts from, for the older remainder and for the newer.
///
/// A row is the cofactor of the older, that of the newer, and room for the leading coefficients from
/// [`TOP`] on.
fn new_rows(space: &mut Workspace<'_>) -> [Run; 2] {
    [0, 1].map(|index| {
        let row = space.allocate(TOP + 2 * BLOCK + 1 - index);
        space.copy(row.at(index * ROOM), space.one());
        row
    })
}

/// Slots for the scalars of a step.
struct Scratch {
    tops: Run,
    second: Run,
    scalars: Run,
}

impl Scratch {
    fn new(space: &mut Workspace<'_>) -> Self {
        Self { tops: space.allocate(3), second: space.allocate(3), scalars: space.allocate(3) }
    }

    /// The usual step, where `older` is one longer than `newer`. Returns what is left of `older`.
    fn cancel_two(&self, space: &mut Workspace<'_>, older: Run, newer: Run) -> Run {
        let (rest, top) = (older.slice(..older.len() - 2), older.slice(older.len() - 2..));
        // b₁·(a₀, a₁, b₁) + a₁·(b₀, 0, 0) is all three scalars in one vector.
        space.copy(self.tops.slice(..2), top);
        space.copy(self.tops.at(2), leading(newer));
        space.copy(self.second.at(0), newer.at(newer.len() - 2));
        let products =
            [Term::new(leading(newer), self.tops, 0), Term::new(leading(older), self.second, 0)];
        space.sum_products(self.scalars, &products);

        let scalar = |index: usize| self.scalars.at(index);
        let terms = [
            Term::new(scalar(0), newer, 0),
            Term::new(scalar(2), older, 0),
            Term::new(scalar(1), newer, 1),
        ];
        space.sum_products(rest, &terms);
        space.clear(top);
        rest
    }

    /// Finds a block: takes up to [`BLOCK`] usual steps on rows from [`new_rows`]. Returns the cofactors
    /// of the last two rows, and the number of steps.
    fn find_block(&self, space: &mut Workspace<'_>, mut rows: [Run; 2]) -> ([Run; 2], usize) {
        let mut steps = 0;
        while steps < BLOCK && trim(space, rows[1]) == rows[1] {
            rows = [rows[1], self.cancel_two(space, rows[0], rows[1])];
            // These two lack terms from below the top. The cofactor will grow into their slots.
            space.clear(rows[1].slice(TOP + steps - 1..=TOP + steps));
            steps += 1;
        }
        for row in rows {
            space.clear(row.slice(ROOM + 1 + steps..));
        }
        (rows.map(|row| row.slice(..2 * ROOM)), steps)
    }

    /// Applies blocks to remainders that are held as byte residues, until they are too short for that to
    /// pay. Returns what [`Self::cancel_block`] does.
    fn cancel_on_residues(
        &self,
        residues: &Residues<'_>,
        space: &mut Workspace<'_>,
        older: Run,
        newer: Run,
    ) -> [Run; 2] {
        let mut pair = PolynomialPair::new(residues, space, [older, newer]);
        let (mut len, mut steps) = (newer.len(), BLOCK);
        while len >= MIN_RESIDUE_LEN && steps == BLOCK {
            let mark = space.mark();
            let mut rows = new_rows(space);
            pair.read(space, len - 2 * BLOCK, rows.map(|row| row.slice(TOP..)));
            (rows, steps) = self.find_block(space, rows);
            len -= steps;
            pair.combine(space, rows, len + 1);
            space.release(mark);
        }
        space.clear(older);
        space.clear(newer);
        let remainders = [older.slice(..len + 1), newer.slice(..len)];
        pair.read(space, 0, remainders);
        remainders
    }

    /// Finds and applies one block. Returns the last two remainders. Only the second may have leading
    /// zeros.
    fn cancel_block(&self, space: &mut Workspace<'_>, older: Run, newer: Run) -> [Run; 2] {
        let mark = space.mark();
        let rows = new_rows(space);
        for (row, polynomial) in rows.into_iter().zip([older, newer]) {
            space.copy(row.slice(TOP..), polynomial.slice(newer.len() - 2 * BLOCK..));
        }
        let (rows, steps) = self.find_block(space, rows);

        let [extended, products, first, second] = [older.len(); 4].map(|len| space.allocate(len));
        space.copy(extended.slice(..newer.len()), newer);
        let excess = space.allocate(ROOM);
        space.multiply(products, older, extended);
        let results = [(0, first), (1, second)].map(|(index, out)| {
            let (u, v) = (rows[index].slice(..ROOM), rows[index].slice(ROOM..2 * ROOM));
            space.multiply(excess, u, v);
            let pair = |i: usize| {
                Pair::new([u.at(i), v.at(i), excess.at(i)], [older, extended, products], i)
            };
            let out = out.slice(..older.len() - steps - index);
            space.sum_pairs(out, &[], &Vec::from_iter((0..steps + index).map(pair)));
            out
        });
        space.copy(older, first);
        space.copy(newer, second.slice(..newer.len()));
        space.release(mark);
        [older.slice(..results[0].len()), newer.slice(..results[1].len())]
    }

    /// A step for any lengths: `older` ← b₁·`older` + a₁·Xᵏ·`newer`.
    fn cancel_one(&self, space: &mut Workspace<'_>, older: Run, newer: Run) -> Run {
        space.copy(self.scalars.at(0), leading(older));
        let shift = older.len() - newer.len();
        space.sum_products(
            older,
            &[Term::new(leading(newer), older, 0), Term::new(self.scalars, newer, shift)],
        );
        older.slice(..older.len() - 1)
    }
}
