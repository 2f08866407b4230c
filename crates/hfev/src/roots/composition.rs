//! The Frobenius map by modular composition. `roots.md` derives it.

use gf2n::batch::{Run, Workspace};

use super::{
    euclid,
    quotient_ring::{Matrix, QuotientRing},
};

/// A multiple of gcd(F, X^(2ⁿ) − X), for a monic F of degree at least two, which is destroyed.
pub fn linear_factors(space: &mut Workspace<'_>, polynomial: Run) -> Run {
    let difference = frobenius_minus_x(space, polynomial);
    euclid::gcd(space, polynomial, difference)
}

/// A new run of X^(2ⁿ) − X modulo a monic polynomial of degree at least two.
fn frobenius_minus_x(space: &mut Workspace<'_>, modulus: Run) -> Run {
    let result = space.allocate(modulus.len() - 1);
    let mark = space.mark();
    let frobenius = Frobenius::new(space, modulus);
    space.copy(result, frobenius.after_head);
    for _ in 0..frobenius.leaps {
        frobenius.leap(space, result);
    }
    space.add(result.at(1), space.one());
    space.release(mark);
    result
}

/// A plan for the n squarings modulo a polynomial: `head` single squarings, and then `leaps` leaps that
/// each do `stride` of them.
pub struct Frobenius {
    ring: QuotientRing,
    head: usize,
    leaps: usize,
    stride: usize,
    /// X^(2^head).
    after_head: Run,
    /// The rows are the powers of X^(2^stride).
    composition: Matrix,
}

impl Frobenius {
    /// `modulus` is monic, and of degree at least two.
    pub fn new(space: &mut Workspace<'_>, modulus: Run) -> Self {
        let (n, degree) = (space.field().degree(), modulus.len() - 1);
        let ring = QuotientRing::new(space, modulus);

        // A squaring has half the terms of a leap.
        let cost = |stride: &usize| 3 * stride + 5 * ((n - 1) / stride);
        let stride = (1..=2 * n.isqrt()).min_by_key(cost).unwrap_or(n);
        let leaps = (n - 1) / stride;
        let head = n - leaps * stride;

        let (power, after_head) = (space.allocate(degree), space.allocate(degree));
        let free = ((degree - 1).ilog2() as usize).min(head);
        space.copy(power.at(1 << free), space.one());
        for squarings in free..=stride {
            if squarings > free {
                ring.square(space, power, power);
            }
            if squarings == head {
                space.copy(after_head, power);
            }
        }
        let rows = powers(space, &ring, power);
        Self { composition: Matrix::new(space, &ring, rows), ring, head, leaps, stride, after_head }
    }

    /// Squares `residue` `stride` times.
    fn leap(&self, space: &mut Workspace<'_>, residue: Run) {
        space.frobenius(self.composition.input, residue, self.stride);
        self.composition.apply(space, residue);
    }

    /// Sets `out` to Tr(ρX), the sum of (ρX)^(2^i) for i below n.
    pub fn trace(&self, space: &mut Workspace<'_>, out: Run, rho: Run) {
        let mark = space.mark();
        let partial = space.allocate(out.len());
        for terms in 1..=self.stride {
            self.ring.square(space, partial, partial);
            space.add(partial.at(1), rho);
            if terms == self.head {
                space.copy(out, partial);
            }
        }
        for _ in 0..self.leaps {
            self.leap(space, out);
            space.add(out, partial);
        }
        space.release(mark);
    }
}

/// New rows 1, h, h², … up to the ring's degree. Even powers are squares, which cost half.
fn powers(space: &mut Workspace<'_>, ring: &QuotientRing, h: Run) -> Run {
    let rows = space.allocate(ring.degree() * ring.degree());
    let mark = space.mark();
    let multiples = ring.multiples(space, h);
    let times_h = Matrix::new(space, ring, multiples);
    space.copy(rows.at(0), space.one());
    space.copy(ring.row(rows, 1), h);
    for i in 2..ring.degree() {
        if i % 2 == 0 {
            ring.square(space, ring.row(rows, i), ring.row(rows, i / 2));
        } else {
            space.copy(times_h.input, ring.row(rows, i - 1));
            times_h.apply(space, ring.row(rows, i));
        }
    }
    space.release(mark);
    rows
}
