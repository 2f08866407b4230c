//! MAYO's verification: compute the whipped sum of the signature's vectors, and compare it with the target.

use alloc::vec::Vec;

use oil::{
    Field, PublicMap, Vectors,
    kernels::{Rows, any_bits, output},
};
use scheme::Message;
use simd::{Backend, Buffer};

use crate::Parameters;
use crate::challenge::Challenge;

/// How many signatures of a batch share one pass over the key.
const GROUP: usize = 4;

/// How many bytes of P1 and P2 are expanded from the public seed at a time, where memory is no concern.
pub const WINDOW: usize = 64 << 10;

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

/// Verifies each message with its signature, and returns one verdict for each. It takes whole messages, and
/// not digests. A compact key is expanded only once for the whole batch.
///
/// There must be as many messages as signatures, and each signature must have the set's length.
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
    let mut verdicts = Vec::with_capacity(messages.len());
    for (messages, signatures) in messages.chunks(GROUP).zip(signatures.chunks(GROUP)) {
        let vectors =
            Vec::from_iter(signatures.iter().map(|bytes| read_vectors(parameters, backend, bytes)));
        for (index, pairs) in Vectors::pair_values(&vectors, map, WINDOW).iter().enumerate() {
            let digest = Message::Parts(&[messages[index]]).shake(parameters.level());
            let (signature, vectors) = (signatures[index], &vectors[index]);
            verdicts.push(difference(parameters, backend, &digest, signature, vectors, pairs) == 0);
        }
    }
    verdicts
}

/// Returns zero if the signature is valid. It must have the right length. This takes constant time, because
/// the fault check calls it on a signature that is still secret.
pub fn mismatch(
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
pub fn read_elements(parameters: &Parameters, signature: &[u8]) -> Buffer<u8> {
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
