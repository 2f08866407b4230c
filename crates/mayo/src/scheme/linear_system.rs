//! The linear system that k vinegar vectors leave.
//!
//! Write bₐ for the basis vector of the oil space that ends in the unit vector a. The column of
//! unknown a of vector i is
//!
//! ```text
//! Σ z^e(i,j) · (wⱼᵀ·P·bₐ + bₐᵀ·P·wⱼ)  +  z^e(i,0) · Λ(bₐ)
//! ```
//!
//! The term in brackets is entry a of wⱼᵀ·S. The right-hand side is the target plus the whipped sum of
//! the vinegar vectors alone.

use oil::{OilSpace, Vectors, expansion::Matrices, kernels::output};
use simd::Buffer;

use super::{challenge::Challenge, verifying::WINDOW};

/// The k·o columns and then the right-hand side. `vinegar` is k vectors of n elements, whose oil is zero.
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

    let mut slopes = challenge.polynomials((k + 1) * o);
    let pairs = if let Some(matrices) = matrices {
        let vinegar = Vectors::new(shape, backend, vinegar);
        let rows = vinegar.vinegar_times(shape.p2().band(matrices.polar()));
        (0..k).for_each(|j| slopes.add(j * o, rows.along(j, 0, len, o)));
        vinegar.vinegar_pair_values(matrices.p1())
    } else {
        // Without S, the basis joins the vinegar in one pass over P1 and P2. No pair here meets P3.
        let pairs = Vectors::pair_values(&all, space.head(), WINDOW).remove(0);
        for j in 0..k {
            slopes.add(j * o, pairs.along(j, k, len, o));
            slopes.add(j * o, pairs.down(k, j, len, o));
        }
        pairs
    };
    let linear = challenge.linear_values(&all[0]);
    if let Some(linear) = &linear {
        slopes.add(k * o, linear.down(k, 0, len, o));
    }

    let mut system = output((k * o + 1) * len);
    slopes.add_sums([k + 1, o], &challenge.exponents(), &mut system);
    challenge.add_difference(&pairs, linear.as_ref(), &mut system[k * o * len..]);
    system
}
