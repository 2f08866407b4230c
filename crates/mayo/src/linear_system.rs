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

use oil::{
    Field, OilSpace, Vectors,
    expansion::Matrices,
    kernels::{Entries, Factors, Rows, SLACK, Terms, output},
};
use simd::Buffer;

use crate::challenge::Challenge;

/// Returns the system of a key that has expanded: its k·o columns, and then its right-hand side. Each is a
/// remainder modulo f, followed by its quotient.
///
/// `vinegar` holds the k vinegar vectors, each padded with zeros to n elements.
pub fn from_matrices(
    challenge: &Challenge<'_>,
    space: &OilSpace,
    matrices: &Matrices,
    vinegar: &[u8],
) -> Buffer<u8> {
    let (shape, backend, k) = (space.shape(), challenge.backend, challenge.parameters.vectors());
    let (v, o, len) = (shape.vinegar(), shape.oil(), shape.entry_len());
    let vinegar = Entries { bytes: vinegar, len: v, stride: shape.variables(), count: k };
    let vinegar = Factors::new(Field::Gf16, backend, vinegar);

    let (rows, mut terms) = (matrices.products(&vinegar), challenge.whip.terms(o));
    let pairs = vinegar.pair_values(&rows);
    (0..k).for_each(|j| terms.add(j, rows.along(j, shape.oil_column(), o)));

    let linear = challenge.linear_map().map(|coefficients| {
        let (first, last) = coefficients.split_at(v);
        let [mut of_vinegar, mut of_basis] = [k, o].map(|count| Rows::zeroed(count, 1, len));
        vinegar.add_dots(0, first, of_vinegar.sums_from(0));
        space.factors(backend).add_dots(0, first, of_basis.sums_from(0));
        terms.add(0, of_basis.down(0, 0, o));
        terms.add(0, last);
        of_vinegar
    });
    whip(challenge, terms, &pairs, linear.as_ref())
}

/// Like [`from_matrices`], for a key that has not expanded.
///
/// Without S, one pass over P1 and P2 gives the values at all pairs of [`vinegar_and_basis`]. They are returned
/// too. P3 is not needed: it affects only pairs of two basis vectors, and the system has none of those.
pub fn from_stream(
    challenge: &Challenge<'_>,
    space: &OilSpace,
    vinegar: &[u8],
) -> (Buffer<u8>, Rows) {
    let (shape, k) = (space.shape(), challenge.parameters.vectors());
    let (elements, o) = (vinegar_and_basis(space, vinegar), shape.oil());
    let all = Entries::row(&elements, shape.variables(), k + o);
    let all = Vectors::new(shape, challenge.backend, all);
    let pairs = all.pair_values(&space.map_without_p3().products(&all));

    let (mut terms, linear) = (challenge.whip.terms(o), challenge.linear_values(&all));
    for j in 0..k {
        terms.add(j, pairs.along(j, k, o));
        terms.add(j, pairs.down(k, j, o));
    }
    if let Some(linear) = &linear {
        terms.add(0, linear.down(k, 0, o));
    }
    (whip(challenge, terms, &pairs, linear.as_ref()), pairs)
}

/// The vinegar vectors and then the basis of the oil space, end to end. Spare bytes for the kernels follow.
pub fn vinegar_and_basis(space: &OilSpace, vinegar: &[u8]) -> Buffer<u8> {
    let mut elements =
        output(vinegar.len() + (space.shape().oil() + 1) * space.shape().variables());
    elements[..vinegar.len()].copy_from_slice(vinegar);
    space.write_basis(&mut elements[vinegar.len()..]);
    elements
}

/// Forms the system. Row j of `terms` has the terms in brackets. Row 0 also has the values of Λ at the basis.
fn whip(
    challenge: &Challenge<'_>,
    terms: Terms<'_>,
    pairs: &Rows,
    linear: Option<&Rows>,
) -> Buffer<u8> {
    let parameters = challenge.parameters;
    let (k, o, len) = (parameters.vectors(), parameters.shape().oil(), parameters.sum_len());
    let mut system = output((k * o + 1) * len + SLACK);
    terms.write_sums(&mut system);
    challenge.write_difference(pairs, linear, &mut system[k * o * len..]);
    system
}
