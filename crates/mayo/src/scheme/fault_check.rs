//! The signer's check of its own output.
//!
//! It verifies the output bytes under a public key that comes straight from the seed. That is not
//! enough in round 3. If a fault zeroes a vinegar vector, Λ still makes the system solvable. The
//! signature is then valid, but one of its vectors lies in the oil space, which gives the key away.

use oil::{
    Field,
    expansion::Matrices,
    kernels::{Scalars, output},
};
use simd::{Backend, secret};

use super::{SecretKey, verifying};

/// Zero if `signature` is valid, and none of its vectors is in the oil space.
pub fn residue(
    key: &SecretKey,
    matrices: Option<&Matrices>,
    backend: Backend,
    digest: &[u8],
    signature: &[u8],
) -> u64 {
    let (parameters, shape) = (key.parameters(), key.parameters().shape());
    let map = matrices.map_or_else(|| key.witness(backend), Matrices::public_map);
    let mut residue = verifying::residue(parameters, backend, map, digest, signature).into();

    // Adding O·x again leaves the vinegar of (w + O·x, x).
    let (v, mut vinegar) = (shape.vinegar(), output(shape.vinegar()));
    let mut scalars = Scalars::zero(Field::Gf16, backend, shape.oil());
    for vector in verifying::read_elements(parameters, signature).chunks_exact(shape.variables()) {
        vinegar[..v].copy_from_slice(&vector[..v]);
        scalars.set(&vector[v..]);
        key.oil_space().add_vinegar_part(&scalars, 0, &mut vinegar);
        residue |= !secret::nonzero_mask(vinegar[..v].iter().fold(0, |any, element| any | element));
    }
    residue
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Mayo1, ParameterSet, SignError,
        scheme::{challenge::Challenge, hash, verify},
    };

    const DIGEST: [u8; 32] = [1; 32];

    /// The signature that comes out if these bytes of each attempt's draw are zero.
    fn sign_with_zeros(
        key: &SecretKey,
        zeros: core::ops::Range<usize>,
        salt: [u8; 24],
    ) -> Result<[u8; 464], SignError> {
        let (challenge, mut signature) =
            (Challenge::new(key.parameters(), Backend::detect(), &DIGEST, &salt), [0; 464]);
        let draw = |counter: u8, bytes: &mut [u8]| {
            hash(&[&[counter]], bytes);
            bytes[zeros.clone()].fill(0);
        };
        signature[440..].copy_from_slice(&salt);
        key.try_counters(&challenge, None, &draw, &mut signature[..440]).map(|()| signature)
    }

    #[test]
    fn a_zero_vinegar_vector_verifies_but_is_refused() {
        let (key, backend) = (SecretKey::new(*Mayo1::PARAMETERS, &[7; 24]), Backend::detect());
        for zeros in (0..10).map(|vector| 40 * vector..40 * (vector + 1)).chain([0..0, 0..400]) {
            let signature = sign_with_zeros(&key, zeros.clone(), [2; 24]).unwrap();
            assert!(verify(
                key.parameters(),
                backend,
                key.public_key(backend).map(),
                &DIGEST,
                &signature
            ));
            assert_eq!(residue(&key, None, backend, &DIGEST, &signature) == 0, zeros.is_empty());
        }
    }

    #[test]
    fn running_out_of_counters_is_an_error() {
        // Without vinegar or Λ, every system is all zeros.
        let key = SecretKey::new(Mayo1::PARAMETERS.with_round(crate::Round::Two), &[7; 24]);
        assert_eq!(sign_with_zeros(&key, 0..400, [2; 24]), Err(SignError::Attempts(256)));
    }
}
