//! Building the signer's linear system, once the k vinegar vectors w₀, w₁, … are fixed.
//!
//! The oil space has a basis b₀, b₁, …, where bₐ is column a of O followed by unit vector a. Vector i of
//! the signature is wᵢ plus a combination of that basis. Its o coefficients are the unknowns of vector i.
//!
//! The whipped sum is affine in the unknowns. Raising unknown a of vector i by one adds the following to
//! it, so this is that unknown's column in the system. The sum runs over j.
//!
//! ```text
//! Σ z^e(i,j) · (wⱼᵀ·P·bₐ + bₐᵀ·P·wⱼ)  +  z^e(i,0) · Λ(bₐ)
//! ```
//!
//! The term in brackets is entry a of wⱼᵀ·S, so a key that has expanded reads it from S. The right-hand
//! side is the target plus the whipped sum of the vinegar vectors alone.

use oil::{OilSpace, Vectors, expansion::Matrices, kernels::output};
use simd::Buffer;

use crate::{challenge::Challenge, verifying::WINDOW};

/// Returns the system as k·o + 1 entries: its columns, and then its right-hand side.
///
/// `vinegar` holds the k vinegar vectors, each padded with zeros to n elements.
pub fn build(
    challenge: &Challenge<'_>,
    space: &OilSpace,
    matrices: Option<&Matrices>,
    vinegar: &[u8],
) -> Buffer<u8> {
    let (shape, backend, k) = (space.shape(), challenge.backend, challenge.parameters.vectors());
    let (n, v, o, len) = (shape.variables(), shape.vinegar(), shape.oil(), shape.entry_len());
    let mut elements = Buffer::zeroed((k + o) * n);
    elements[..k * n].copy_from_slice(vinegar);
    for (a, (vector, column)) in
        elements[k * n..].chunks_exact_mut(n).zip(space.columns()).enumerate()
    {
        vector[..v].copy_from_slice(column);
        vector[v + a] = 1;
    }
    let all = [Vectors::new(shape, backend, &elements)];

    let mut column_terms = challenge.polynomials((k + 1) * o);
    let pairs = if let Some(matrices) = matrices {
        let vinegar = Vectors::new(shape, backend, vinegar);
        let rows = vinegar.vinegar_times(shape.p2().band(matrices.polar()));
        (0..k).for_each(|j| column_terms.add(j * o, rows.along(j, 0, len, o)));
        vinegar.vinegar_pair_values(matrices.p1())
    } else {
        // Without S, one pass over P1 and P2 gives the values at all pairs of vinegar and basis vectors. P3
        // is not needed: it affects only pairs of two basis vectors, and those are not used.
        let pairs = Vectors::pair_values(&all, space.head(), WINDOW).remove(0);
        for j in 0..k {
            column_terms.add(j * o, pairs.along(j, k, len, o));
            column_terms.add(j * o, pairs.down(k, j, len, o));
        }
        pairs
    };
    let linear = challenge.linear_values(&all[0]);
    if let Some(linear) = &linear {
        column_terms.add(k * o, linear.down(k, 0, len, o));
    }

    let mut system = output((k * o + 1) * len);
    column_terms.add_sums([k + 1, o], &challenge.exponents(), &mut system);
    challenge.add_difference(&pairs, linear.as_ref(), &mut system[k * o * len..]);
    system
}
