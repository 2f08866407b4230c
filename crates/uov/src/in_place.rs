//! Verification with a key where it lies, and the verifier that needs no heap.

use oil::{Shape, vartime::VartimeMap};
use scheme::{Absorber, Message, VerifyInPlace};
use simd::{Backend, secret::Public};

use crate::{Parameters, SALT_LEN, hash_with, parameters::MAX_EQUATIONS};

impl VerifyInPlace for Parameters {
    fn verify_in_place(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        let (shape, compact, message) =
            (self.shape(), self.has_compact_key(), message.before_salt());
        #[cfg(feature = "alloc")]
        if !shape.favours_vartime(backend, 1) {
            let read = if compact { oil::PublicMap::compact } else { oil::PublicMap::full };
            let map = read(shape, key).expect("its length was checked");
            return crate::verifying::verify(backend, map, &message, signature);
        }
        verify_vartime(shape, backend, VartimeMap::new(shape, compact, key), &message, signature)
    }
}

/// Whether the value at `signature` is the hash of `message` and the salt.
pub fn verify_vartime(
    shape: Shape,
    backend: Backend,
    map: VartimeMap<'_>,
    message: &Absorber,
    signature: Public<'_>,
) -> bool {
    let residue = &mut [0; MAX_EQUATIONS][..shape.entry_len()];
    hash_with(message, &[&signature[signature.len() - SALT_LEN..]], residue);
    map.add_value(backend, signature, residue);
    residue.iter().all(|&byte| byte == 0)
}
