//! The signer's check of its own output.
//!
//! It verifies the output bytes under a public key that comes straight from the seed. That is not
//! enough, because some faults leave a valid signature that gives the key away:
//!
//! - A vinegar vector that is zero leaves a vector of the oil space in the signature.
//! - A change to one vinegar vector, or to the guess, leaves the other vinegar as it was. The result
//!   then differs from the same message's correct signature by vectors of the oil space.
//!
//! So the check also draws the random bytes again, and compares them with those that the output holds.

use oil::{
    Field,
    expansion::Matrices,
    kernels::{Scalars, add_to, output},
};
use simd::{Backend, secret};

use super::{
    SecretKey,
    signing::{Attempt, Choices, Draw},
    verifying,
};

/// Zero if `signature` is valid and comes from `attempt`, and none of its vectors is in the oil space.
pub fn residue(
    key: &SecretKey,
    matrices: Option<&Matrices>,
    backend: Backend,
    digest: &[u8],
    signature: &[u8],
    (draw, attempt): (Draw<'_>, Attempt),
) -> u64 {
    let (parameters, shape) = (key.parameters(), key.parameters().shape());
    let map = matrices.map_or_else(|| key.witness(backend), Matrices::public_map);
    let mut residue = u64::from(verifying::residue(parameters, backend, map, digest, signature));

    let (n, v, o) = (shape.variables(), shape.vinegar(), shape.oil());
    let Choices { vinegar, mut guess } = Choices::new(parameters, draw, attempt.counter);
    let (mut recovered, mut scalars) = (output(v), Scalars::zero(Field::Gf16, backend, o));
    let any = |elements: &[u8]| elements.iter().fold(0, |any, element| any | element);
    add_to(&mut guess, &attempt.difference);
    for (i, vector) in verifying::read_elements(parameters, signature).chunks_exact(n).enumerate() {
        // Adding O·x again leaves the vinegar of (w + O·x, x).
        recovered[..v].copy_from_slice(&vector[..v]);
        scalars.set(&vector[v..]);
        key.oil_space().add_vinegar_part(&scalars, 0, &mut recovered);
        residue |= !secret::nonzero_mask(any(&recovered[..v]));
        add_to(&mut recovered, &vinegar[i * n..][..v]);
        add_to(&mut guess[i * o..], &vector[v..]);
        residue |= u64::from(any(&recovered[..v]));
    }
    residue | u64::from(any(&guess))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Mayo1, Mayo1R2, ParameterSet, Parameters, SignError,
        scheme::{challenge::Challenge, hash, verify},
    };

    /// Whether the check passes a valid signature whose random bytes had a `fault`. A lasting fault
    /// strikes the check's own draw too.
    fn passes(
        parameters: &Parameters,
        lasts: bool,
        fault: impl Fn(&mut [u8]),
    ) -> Result<bool, SignError> {
        let (key, backend, digest) =
            (SecretKey::new(*parameters, &[7; 24]), Backend::detect(), [1; 32]);
        let sound = |counter: u8, bytes: &mut [u8]| hash(&[&[counter]], bytes);
        let faulty = |counter: u8, bytes: &mut [u8]| {
            sound(counter, bytes);
            fault(bytes);
        };
        let mut signature = alloc::vec![2; parameters.signature_len()];
        let (packed, salt) = signature.split_at_mut(parameters.signature_len() - 24);
        let attempt = key.try_counters(
            &Challenge::new(parameters, backend, &digest, salt),
            None,
            &faulty,
            packed,
        )?;
        assert!(verify(parameters, backend, key.public_key(backend).map(), &digest, &signature));
        let draw: Draw<'_> = if lasts { &faulty } else { &sound };
        Ok(residue(&key, None, backend, &digest, &signature, (draw, attempt)) == 0)
    }

    #[test]
    fn a_zero_vinegar_vector_verifies_but_is_refused() {
        for zeros in (0..10).map(|vector| 40 * vector..40 * (vector + 1)).chain([0..0, 0..400]) {
            let verdict = passes(Mayo1::PARAMETERS, true, |bytes| bytes[zeros.clone()].fill(0));
            assert_eq!(verdict, Ok(zeros.is_empty()));
        }
    }

    #[test]
    fn a_flipped_bit_of_the_vinegar_or_of_the_guess_is_refused() {
        // The last byte is the guess for this set's two spare unknowns.
        for place in [0, 200, 389, 429] {
            assert_eq!(passes(Mayo1R2::PARAMETERS, false, |bytes| bytes[place] ^= 1), Ok(false));
        }
    }

    #[test]
    fn running_out_of_counters_is_an_error() {
        // Without vinegar or Λ, every system is all zeros.
        assert_eq!(
            passes(Mayo1R2::PARAMETERS, true, |bytes| bytes.fill(0)),
            Err(SignError::Attempts(256))
        );
    }
}
