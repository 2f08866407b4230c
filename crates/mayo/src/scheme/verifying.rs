//! MAYO's verification: compute the whipped sum of the signature's vectors, and compare it with the target.

use alloc::vec::Vec;

use oil::{
    Field, PublicMap, Vectors,
    kernels::{Rows, any_bits, output},
};
use simd::{Backend, Buffer};

use super::{challenge::Challenge, digest};
use crate::Parameters;

/// How many signatures of a batch share one pass over the key.
const GROUP: usize = 4;

/// How many bytes of P1 and P2 are expanded from the public seed at a time, where memory is no concern.
pub(super) const WINDOW: usize = 64 << 10;

/// The window for a single verification.
///
/// At level 128, a verification must fit a microcontroller, in under 64 KiB. Each vector needs a row of
/// sums and its tables, and the window gets the memory that is left.
fn single_window(parameters: &Parameters) -> usize {
    let (shape, vectors) = (parameters.shape(), parameters.vectors().next_multiple_of(2));
    let left =
        (58usize << 10).saturating_sub(vectors * (shape.p1().width() + 16 * shape.variables()));
    if parameters.level().bits() == 128 { left } else { WINDOW }
}

/// Whether `signature` signs the message with this `digest` under `map`.
///
/// Panics if the signature has the set's length but the map does not have the set's shape.
pub fn verify(
    parameters: &Parameters,
    backend: Backend,
    map: PublicMap<'_>,
    digest: &[u8],
    signature: &[u8],
) -> bool {
    signature.len() == parameters.signature_len()
        && mismatch(parameters, backend, map, digest, signature) == 0
}

/// Verifies each message with its signature, and returns one verdict for each. It takes whole messages, and
/// not digests. A compact key is expanded only once for the whole batch.
///
/// Panics unless there are as many messages as signatures, and the map has the set's shape.
pub fn verify_batch(
    parameters: &Parameters,
    backend: Backend,
    map: PublicMap<'_>,
    messages: &[&[u8]],
    signatures: &[&[u8]],
) -> Vec<bool> {
    assert!(messages.len() == signatures.len() && map.shape() == parameters.shape());
    let expanded = (map.is_compact() && messages.len() > GROUP).then(|| map.to_full(backend));
    let map =
        expanded.as_ref().and_then(|bytes| PublicMap::full(map.shape(), bytes)).unwrap_or(map);
    let mut verdicts =
        Vec::from_iter(signatures.iter().map(|bytes| bytes.len() == parameters.signature_len()));
    let indices = Vec::from_iter((0..verdicts.len()).filter(|&index| verdicts[index]));
    for group in indices.chunks(GROUP) {
        let vectors = Vec::from_iter(
            group.iter().map(|&index| read_vectors(parameters, backend, signatures[index])),
        );
        for ((&index, vectors), pairs) in
            group.iter().zip(&vectors).zip(Vectors::pair_values(&vectors, map, WINDOW))
        {
            let digest = digest(parameters, messages[index]);
            verdicts[index] =
                difference(parameters, backend, &digest, signatures[index], vectors, &pairs) == 0;
        }
    }
    verdicts
}

/// Returns zero if the signature is valid. It must have the right length. This takes constant time, because
/// the fault check calls it on a signature that is still secret.
pub(super) fn mismatch(
    parameters: &Parameters,
    backend: Backend,
    map: PublicMap<'_>,
    digest: &[u8],
    signature: &[u8],
) -> u8 {
    assert_eq!(map.shape(), parameters.shape());
    let vectors = [read_vectors(parameters, backend, signature)];
    let pairs = Vectors::pair_values(&vectors, map, single_window(parameters));
    difference(parameters, backend, digest, signature, &vectors[0], &pairs[0])
}

/// The k vectors of a signature, end to end.
pub(super) fn read_elements(parameters: &Parameters, signature: &[u8]) -> Buffer<u8> {
    let mut elements = Buffer::zeroed(parameters.vectors() * parameters.shape().variables());
    Field::Gf16.unpack(signature, &mut elements);
    elements
}

fn read_vectors(parameters: &Parameters, backend: Backend, signature: &[u8]) -> Vectors {
    Vectors::new(parameters.shape(), backend, &read_elements(parameters, signature))
}

/// Compares the whipped sum with the target. Returns the OR of the bytes of their difference, which is zero
/// exactly if they are equal.
fn difference(
    parameters: &Parameters,
    backend: Backend,
    digest: &[u8],
    signature: &[u8],
    vectors: &Vectors,
    pairs: &Rows,
) -> u8 {
    let salt = &signature[signature.len() - parameters.seed_len()..];
    let (challenge, mut sum) =
        (Challenge::new(parameters, backend, digest, salt), output(parameters.shape().entry_len()));
    challenge.add_difference(pairs, challenge.linear_values(vectors).as_ref(), &mut sum);
    any_bits(&sum)
}
