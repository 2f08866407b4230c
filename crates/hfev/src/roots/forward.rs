//! The Frobenius map by modular composition. `roots.md` derives it.

use alloc::vec::Vec;

use gf2n::batch::{Run, Workspace};

use super::residues::{Residues, times_matrix};

/// A new run of X^(2ⁿ) − X modulo a monic polynomial of degree at least two.
pub fn frobenius_minus_x(space: &mut Workspace<'_>, modulus: Run) -> Run {
    let (n, degree, one) = (space.field().degree(), modulus.len() - 1, space.one());
    let result = space.allocate(degree);
    let mark = space.mark();
    let ring = Residues::new(space, modulus);

    // n = head + leaps · stride, and a squaring costs about as much as a leap.
    let stride = (1..=n.isqrt() + 1).min_by_key(|stride| stride + (n - 1) / stride).unwrap_or(n);
    let leaps = (n - 1) / stride;
    let head = n - leaps * stride;

    let (power, twisted) = (space.allocate(degree), space.allocate(degree));
    let free = ((degree - 1).ilog2() as usize).min(head);
    space.copy(power.at(1 << free), one);
    for squarings in free..=stride {
        if squarings > free {
            ring.square(space, power, power);
        }
        if squarings == head {
            space.copy(result, power);
        }
    }

    let leap = times_matrix(twisted, &powers(space, &ring, power));
    for _ in 0..leaps {
        space.frobenius(twisted, result, stride);
        space.sum_products(result, &leap);
    }
    space.add(result.at(1), one);
    space.release(mark);
    result
}

/// New residues 1, h, h², … up to the ring's degree. Even powers are squares, which cost half.
fn powers(space: &mut Workspace<'_>, ring: &Residues, h: Run) -> Vec<Run> {
    let powers = ring.allocate(space, ring.degree());
    let times_h = ring.multiples(space, h, ring.degree());
    space.copy(powers[0].at(0), space.one());
    space.copy(powers[1], h);
    for i in 2..powers.len() {
        if i % 2 == 0 {
            ring.square(space, powers[i], powers[i / 2]);
        } else {
            space.sum_products(powers[i], &times_matrix(powers[i - 1], &times_h));
        }
    }
    powers
}
