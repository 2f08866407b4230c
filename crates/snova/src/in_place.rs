//! Verification with a key where it lies, and the verifier that needs no heap.

use scheme::{Message, VerifyInPlace};
use simd::{Backend, secret::Public};

use crate::{
    DIGEST_LEVEL, Parameters, SALT_LEN, buckets, key_digest,
    parameters::{MAX_BLOCK, MAX_MATRICES},
    terms::{self, AddTerms, Sums},
};

impl VerifyInPlace for Parameters {
    fn verify_in_place(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        let digest = message.shake(DIGEST_LEVEL);
        #[cfg(feature = "alloc")]
        if backend.has_shuffles() {
            return crate::PublicKey::new(*self, key).mismatch(backend, &digest, &signature) == 0;
        }
        is_valid_without_heap(self, key, &digest, signature)
    }
}

#[inline(never)]
fn is_valid_without_heap(
    parameters: &Parameters,
    key: &[u8],
    digest: &[u8],
    signature: Public<'_>,
) -> bool {
    let pairs = &mut [[0; 8]; MAX_MATRICES * MAX_BLOCK * MAX_BLOCK][..parameters.forms()];
    buckets::add_pair_values(parameters, key, signature, pairs);
    meets_target(parameters, key, digest, &signature[signature.len() - SALT_LEN..], pairs)
}

/// This is not inlined, so that its streams do not add to the stack beneath the buckets.
#[inline(never)]
fn meets_target(
    parameters: &Parameters,
    key: &[u8],
    digest: &[u8],
    salt: &[u8],
    pairs: &[[u32; 8]],
) -> bool {
    let sums = &mut Sums::target(parameters, &key_digest(key), digest, salt);
    Backend::PORTABLE.run(AddTerms {
        parameters,
        terms: &mut terms::generate(parameters),
        pairs,
        sums,
    });
    sums.any_bits() == 0
}
