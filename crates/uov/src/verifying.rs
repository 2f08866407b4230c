//! UOV's verification: evaluate the public map at the signature, and compare the value with the target.
//!
//! Addition is XOR, so the code adds the value to the target. That sum, the `residue`, is zero exactly if
//! the two are equal.

use alloc::{vec, vec::Vec};

use oil::{
    PublicMap, Shape,
    kernels::{SLACK, any_bits},
};
use scheme::Absorber;
use simd::{Backend, secret::Public};

use crate::{SALT_LEN, absorb, hash_with, in_place::verify_vartime};

/// Unpacks a signature's vector into `input`, and hashes the message and the signature's salt into
/// `target`. If the signature's length is wrong, it writes nothing and returns false.
pub fn open(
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

/// Whether `signature`, which must have the right length, signs `message` under `map`.
pub fn verify(
    backend: Backend,
    map: PublicMap<'_>,
    message: &Absorber,
    signature: Public<'_>,
) -> bool {
    let shape = map.shape();
    if let Some(map) = map.vartime(backend, 1) {
        return verify_vartime(shape, backend, map, message, signature);
    }
    let mut bytes = vec![0; shape.variables() + shape.entry_len() + 2 * SLACK];
    let (input, residue) = bytes.split_at_mut(shape.variables() + SLACK);
    open(shape, message, &signature, input, residue) && {
        map.add_value(backend, input, residue);
        any_bits(residue) == 0
    }
}

/// Verifies each message with its signature, and returns one verdict for each. One pass over the key serves
/// many signatures. Panics unless there are as many messages as signatures.
pub fn verify_batch(
    backend: Backend,
    map: PublicMap<'_>,
    messages: &[&[u8]],
    signatures: &[Public<'_>],
) -> Vec<bool> {
    assert_eq!(messages.len(), signatures.len());
    if map.vartime(backend, messages.len()).is_some() {
        let each = messages.iter().zip(signatures);
        return each
            .map(|(message, &bytes)| verify(backend, map, &absorb(message), bytes))
            .collect();
    }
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
                &signatures[i],
                &mut inputs[i * n..],
                &mut residues[i * len..],
            )
        }));
        map.add_values(backend, &inputs, &mut residues);
        for (verdict, residue) in verdicts[first..].iter_mut().zip(residues.chunks(len)) {
            *verdict &= any_bits(residue) == 0;
        }
    }
    verdicts
}
