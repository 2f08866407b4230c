//! GeMSS itself: HFEv- under the Feistel-Patarin mode.

use alloc::vec::Vec;

use mq::QuadraticMap;
use simd::Backend;
use trapdoor::{Digest, FeistelPatarin, Random, SignError};

use crate::SecretKey;

pub fn sign(
    key: &SecretKey<'_>,
    backend: Backend,
    digest: &Digest,
    random: &mut dyn Random,
    signature: &mut [u8],
) -> Result<(), SignError> {
    key.parameters().mode().sign(&mut key.inverter(backend), digest, random, signature)
}

pub fn verify(
    mode: &FeistelPatarin,
    map: &QuadraticMap,
    backend: Backend,
    digest: &Digest,
    signature: &[u8],
) -> bool {
    mode.verify(|input| map.evaluate(backend, input), digest, signature)
}

pub fn verify_batch(
    mode: &FeistelPatarin,
    map: &QuadraticMap,
    backend: Backend,
    digests: &[Digest],
    signatures: &[&[u8]],
) -> Vec<bool> {
    mode.verify_batch(|inputs| map.evaluate_batch(backend, inputs), digests, signatures)
}
