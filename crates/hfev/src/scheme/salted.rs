//! HFEv- under the salted mode, where a signature is a salt and one preimage.

use alloc::vec::Vec;

use mq::{Bits, QuadraticMap};
use simd::Backend;
use trapdoor::{Digest, Salted};

pub fn verify(
    mode: &Salted,
    map: &QuadraticMap,
    backend: Backend,
    digest: &Digest,
    signature: &[u8],
) -> bool {
    mode.verify(|input| map.evaluate(backend, input), digest, signature)
}

pub fn verify_batch(
    mode: &Salted,
    map: &QuadraticMap,
    backend: Backend,
    digests: &[Digest],
    signatures: &[&[u8]],
) -> Vec<bool> {
    let claims =
        digests.iter().zip(signatures).map(|(digest, signature)| mode.claim(digest, signature));
    let (mut values, targets): (Vec<Bits>, Vec<Bits>) = claims.unzip();
    map.evaluate_batch(backend, &mut values);
    values.iter().zip(&targets).map(|(value, target)| value == target).collect()
}
