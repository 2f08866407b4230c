//! Testing the signature of a key that has not expanded, by secret combinations of its vectors.
//!
//! Let V hold the k vinegar vectors and the o basis vectors of the oil space. The signer has computed the
//! values G = V·P·Vᵀ, without P3. The check rebuilds V from its own seed, and hashes from that a secret matrix
//! α of 8 rows. In one pass over its own expansion of P, it tests that
//!
//! ```text
//! (α·V)·P·Vᵀ = α·G
//! ```
//!
//! That pass has 8 vectors, where the signer's had k + o. The signature's vectors are combinations of V, so the
//! tested G then gives their whipped sum.
//!
//! # The chance of a miss
//!
//! A wrong G differs from the right one by a matrix D that is not zero. The signer never reads α, so D does not
//! depend on it. Each row of α then sends a column of D that is not zero to a uniform combination of entries,
//! which is zero with a chance of at most 1/16. All 8 rows miss with a chance of at most 16⁻⁸ = 2⁻³².

use oil::{
    Field, OilSpace, Vectors,
    kernels::{Entries, Factors, Rows, add_entries, any_bits, output},
};

use crate::{Parameters, challenge::Challenge, linear_system::vinegar_and_basis, verifying};

/// The rows of α.
const COMBINATIONS: usize = 8;

/// The bytes of α.
pub fn secret_len(parameters: &Parameters) -> usize {
    COMBINATIONS / 2 * (parameters.vectors() + parameters.shape().oil())
}

/// Returns zero if `claimed` passes as G, and the k vectors in `elements` are then a valid signature. The caller
/// must test that those vectors have this `vinegar`.
pub fn mismatch(
    challenge: &Challenge<'_>,
    space: &OilSpace,
    vinegar: &[u8],
    weights: &[u8],
    elements: &[u8],
    claimed: &Rows,
) -> u8 {
    let &Challenge { parameters, backend, .. } = challenge;
    let (shape, k) = (parameters.shape(), parameters.vectors());
    let (n, count) = (shape.variables(), k + shape.oil());
    if (claimed.count(), claimed.entry_len()) != (count, shape.entry_len()) {
        return 1;
    }
    let all = vinegar_and_basis(space, &vinegar[..k * n]);
    let all = Entries::row(&all, n, count);

    let mut unpacked = output(COMBINATIONS * count);
    Field::Gf16.unpack(weights, &mut unpacked[..COMBINATIONS * count]);
    let weights = Factors::new(Field::Gf16, backend, Entries::row(&unpacked, count, COMBINATIONS));
    let mut combined = Rows::zeroed(COMBINATIONS, 1, n);
    weights.add_dots(0, all, combined.sums_from(0));

    let combined = Vectors::new(shape, backend, combined.down(0, 0, COMBINATIONS));
    let products = space.map_without_p3().products(&combined);
    let mut differences = Vectors::new(shape, backend, all).pair_values(&products);
    for row in 0..count {
        weights.add_dots(0, claimed.along(row, 0, count), differences.sums_along(row));
    }

    let vectors = verifying::tabulate(parameters, backend, elements);
    let difference = challenge.difference(&vectors, &signature_pairs(challenge, elements, claimed));
    any_bits(differences.bytes()) | any_bits(&difference[..shape.entry_len()])
}

/// Values that have the same whipped sum as those at the pairs of the signature's vectors.
///
/// Vector i is wᵢ + Σ xᵢₐ·bₐ. The public map is zero on the oil space, and the pairs (i, j) and (j, i) share their
/// power of z. So pair (i, j) can stand for wᵢᵀ·P·wⱼ + Σ xᵢₐ·(bₐᵀ·P·wⱼ + wⱼᵀ·P·bₐ).
fn signature_pairs(challenge: &Challenge<'_>, elements: &[u8], values: &Rows) -> Rows {
    let &Challenge { parameters, backend, .. } = challenge;
    let (shape, k) = (parameters.shape(), parameters.vectors());
    let (o, len) = (shape.oil(), shape.entry_len());
    let (mut pairs, mut polar) = (Rows::zeroed(k, k, len), output((o + 1) * k * len));
    for i in 0..k {
        pairs.sums_along(i).bytes[..k * len]
            .copy_from_slice(&values.along(i, 0, k).bytes[..k * len]);
    }
    for a in 0..o {
        let out = &mut polar[a * k * len..];
        add_entries(backend, values.along(k + a, 0, k), values.down(0, k + a, k), out);
    }
    let unknowns = Entries {
        bytes: &elements[shape.vinegar()..],
        len: o,
        stride: shape.variables(),
        count: k,
    };
    Factors::new(Field::Gf16, backend, unknowns).add_dots(
        0,
        Entries::row(&polar, k * len, o),
        pairs.sums_from(0),
    );
    pairs
}
