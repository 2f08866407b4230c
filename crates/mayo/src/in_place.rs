//! Verification with a key where it lies, and the verifier that needs no heap.

use oil::{
    Stream,
    vartime::{READ_AHEAD, VartimeMap},
};
use scheme::{Message, VerifyInPlace};
use simd::{Backend, secret::Public};

use crate::{Parameters, Round, hash, parameters::MAX_EQUATIONS, polynomial::Polynomial};

impl VerifyInPlace for Parameters {
    fn verify_in_place(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        #[cfg(feature = "alloc")]
        if !self.shape().favours_vartime(backend, self.vectors()) {
            let map = oil::PublicMap::compact(self.shape(), key).expect("its length was checked");
            return crate::verifying::verify(self, backend, map, message, signature);
        }
        let map = VartimeMap::new(self.shape(), true, key);
        is_valid_vartime(self, backend, map, &message.shake(self.level()), signature)
    }
}

/// Whether `signature` signs the message with this digest.
pub fn is_valid_vartime(
    parameters: &Parameters,
    backend: Backend,
    map: VartimeMap<'_>,
    digest: &[u8],
    signature: Public<'_>,
) -> bool {
    let salt = &signature[signature.len() - parameters.seed_len()..];
    let (target, linear) = target_and_stream(parameters, backend, digest, salt);
    let mut sum = Polynomial::new(&target[..parameters.shape().entry_len()]);
    map.for_each_pair(
        backend,
        signature,
        parameters.vectors(),
        linear.as_ref(),
        &mut |i, j, entry| {
            sum.add(parameters.exponent(i, j).into(), entry);
        },
    );
    sum.reduces_to_zero(parameters.shape().equations(), parameters.modulus_tail())
}

/// Bytes that start with the packed target, and the stream that starts with the coefficients of Λ. Round 2 has none.
pub fn target_and_stream(
    parameters: &Parameters,
    backend: Backend,
    digest: &[u8],
    salt: &[u8],
) -> ([u8; MAX_EQUATIONS / 2 + 32], Option<Stream>) {
    let (mut hashed, len) = ([0; _], parameters.shape().entry_len());
    hash(&[digest, salt], &mut hashed[..len + 32]);
    let stream = (parameters.round() == Round::Three).then(|| {
        let [key, start, ..] = hashed[len..].as_chunks().0 else { unreachable!("32 bytes follow") };
        Stream::new(backend, key, start, parameters.shape().variables() * len + READ_AHEAD)
    });
    (hashed, stream)
}
