//! Verification.

use alloc::{vec, vec::Vec};

use oil::{PublicMap, Shape, kernels::SLACK};
use simd::Backend;
use trapdoor::Absorber;

use super::{absorb, hash_with};
use crate::SALT_LEN;

/// Reads a signature's input, and hashes its target. Returns false if its length is wrong.
pub(super) fn open(
    shape: Shape,
    message: &Absorber,
    signature: &[u8],
    input: &mut [u8],
    target: &mut [u8],
) -> bool {
    let fits = signature.len() == shape.field().packed_len(shape.variables()) + SALT_LEN;
    if fits {
        shape.field().unpack(signature, &mut input[..shape.variables()]);
        let salt = &signature[signature.len() - SALT_LEN..];
        hash_with(message, &[salt], &mut target[..shape.entry_len()]);
    }
    fits
}

/// Whether `signature` signs `message` under `map`. Panics unless the message's hash is [ours](super::absorber).
pub fn verify(backend: Backend, map: PublicMap<'_>, message: &Absorber, signature: &[u8]) -> bool {
    let shape = map.shape();
    let mut bytes = vec![0; shape.variables() + shape.entry_len() + SLACK];
    let (input, residue) = bytes.split_at_mut(shape.variables());
    open(shape, message, signature, input, residue) && {
        map.add_value(backend, input, residue);
        is_zero(residue)
    }
}

/// [`verify`] for each pair of a message and a signature. It reads the key once for many pairs.
pub fn verify_batch(
    backend: Backend,
    map: PublicMap<'_>,
    messages: &[&[u8]],
    signatures: &[&[u8]],
) -> Vec<bool> {
    assert_eq!(messages.len(), signatures.len());
    let (shape, share, mut verdicts) = (map.shape(), map.batch_len(), Vec::new());
    let (n, len) = (shape.variables(), shape.entry_len());
    for (messages, signatures) in messages.chunks(share).zip(signatures.chunks(share)) {
        let count = messages.len();
        let (mut inputs, mut residues) = (vec![0; count * n], vec![0; count * len + SLACK]);
        let first = verdicts.len();
        verdicts.extend((0..count).map(|i| {
            open(
                shape,
                &absorb(messages[i]),
                signatures[i],
                &mut inputs[i * n..],
                &mut residues[i * len..],
            )
        }));
        map.add_values(backend, &inputs, &mut residues);
        for (verdict, residue) in verdicts[first..].iter_mut().zip(residues.chunks(len)) {
            *verdict &= is_zero(residue);
        }
    }
    verdicts
}

fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().fold(0, |any, byte| any | byte) == 0
}
