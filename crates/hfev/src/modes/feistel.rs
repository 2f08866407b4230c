//! GeMSS itself: HFEv- under the Feistel-Patarin mode.

use alloc::vec::Vec;

use mq::QuadraticMap;
use simd::Backend;
use trapdoor::{Digest, FeistelPatarin, NamedSeed, Random, SignError};

use crate::{SecretKey, inverter::BatchInverter};

/// How many messages go through the iterations together. More would keep the vector lanes only a little
/// fuller.
const BATCH: usize = 128;

pub fn sign(
    key: &SecretKey,
    backend: Backend,
    digest: &Digest,
    random: &mut dyn Random,
    signature: &mut [u8],
) -> Result<(), SignError> {
    key.with_sound_numbers(signature, |signature| {
        key.parameters().mode().sign(&mut key.inverter(backend), digest, random, signature)
    })
}

/// The deterministic signatures of `digests`, end to end.
pub fn sign_batch(
    key: &SecretKey,
    backend: Backend,
    seed: NamedSeed<'_>,
    digests: &[Digest],
    signatures: &mut [u8],
) -> Result<(), SignError> {
    key.with_sound_numbers(signatures, |signatures| {
        let (mode, mut inverter) = (key.parameters().mode(), BatchInverter::new(key, backend));
        let shares = signatures.chunks_mut(BATCH * mode.signature_len());
        for (digests, signatures) in digests.chunks(BATCH).zip(shares) {
            // A vector that grew would leave copies of the streams behind.
            let mut streams = Vec::with_capacity(digests.len());
            for digest in digests {
                streams.push(seed.signing_stream(digest, None)?);
            }
            mode.sign_batch(&mut inverter, digests, &mut streams, signatures)?;
        }
        Ok(())
    })
}

pub fn verify(
    mode: &FeistelPatarin,
    map: &QuadraticMap,
    backend: Backend,
    digest: &Digest,
    signature: &[u8],
) -> bool {
    mode.verify(map.evaluator(backend), digest, signature)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Design, ParameterSet, RedGemss128};

    #[test]
    fn a_key_with_damaged_numbers_signs_nothing() {
        let (numbers, backend) = (RedGemss128::PARAMETERS, Backend::detect());
        let (mut key, digest) =
            (SecretKey::expand(numbers, &[7; 16], backend), numbers.level().hash(&[]));
        let sign_with = |key: &SecretKey| {
            sign(key, backend, &digest, &mut numbers.level().xof(&[]), &mut [0; 36])
        };
        assert_eq!(sign_with(&key), Ok(()));
        // Two equations fewer leave the length of a signature as it is.
        key.central.parameters = Design::new(128, 17, 177, 17, 15, 4).parameters().unwrap();
        assert_eq!(sign_with(&key), Err(SignError::Fault));
    }
}
