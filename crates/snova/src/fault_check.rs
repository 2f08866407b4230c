//! The signer's check of its own output, which guards against hardware faults.
//!
//! A faulty signature often differs from the correct one by vectors of the oil space, and those give the key away. The
//! check shares no memory with the signer, not even the terms. From its own copy of the seed it computes its own public
//! key, and makes these tests:
//!
//! | Test | The fault that it finds |
//! |---|---|
//! | The signature is valid | Most faults in the key, in its digest or in the arithmetic |
//! | It has the right salt | A changed seed, or a hash that was cut short and shows bits of the seed |
//! | It has the right vinegar | A change in that, which leaves the signature valid |
//! | No vector of the vinegar is zero | A hash that always gives zeros. That vector of the signature is then in the oil space |
//! | It is what solving the system again gives | A singular system that passed for a regular one, and has several solutions |
//!
//! Another solution does harm only beside a signature with the same vinegar. So only deterministic signing pays for
//! the last test.

use alloc::boxed::Box;

use oil::{SecondSeed, kernels::differing_bits};
use once_cell::race::OnceBox;
use scheme::randomness::Randomness;
use simd::{Backend, Buffer, secret};

use crate::{
    Parameters, SALT_LEN,
    public_key::{own_terms, read_rows},
    signer::{Role, Signer},
    small,
    trapdoor::Trapdoor,
};

/// All that the check reads.
pub struct FaultCheck {
    parameters: Parameters,
    seed: SecondSeed,
    signer: OnceBox<Signer>,
}

impl FaultCheck {
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        Self { parameters, seed: SecondSeed::new(seed), signer: OnceBox::new() }
    }

    /// Whether the signer's copies of the numbers and the seed are still the same as these.
    pub fn agrees_with(&self, parameters: &Parameters, seed: &[u8]) -> bool {
        self.parameters == *parameters && self.seed.is(seed)
    }

    /// The check's copy of the key, which is computed on first use.
    pub fn signer(&self, backend: Backend) -> &Signer {
        self.signer.get_or_init(|| {
            let trapdoor = Trapdoor::new(self.parameters, backend, &self.seed.bytes());
            Box::new(Signer::new(backend, trapdoor, own_terms(&self.parameters), Role::Checks))
        })
    }

    /// Returns zero if `signature` passes every test. `counter` is only the signer's claim, and a wrong one fails too.
    pub fn mismatch(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &[u8],
        counter: u8,
    ) -> u64 {
        let (parameters, signer) = (&self.parameters, self.signer(backend));
        let (salt, (packed, given_salt)) =
            (signer.salt(digest, randomness), signature.split_at(signature.len() - SALT_LEN));
        let mut mismatch = u64::from(signer.public.mismatch(backend, digest, signature))
            | u64::from(differing_bits(&salt, given_salt));

        // U is V + O·X, and its oil rows are X. So adding O·X again gives V.
        let (mut rows, vinegar) =
            (read_rows(parameters, signature), signer.vinegar(digest, &salt, counter));
        signer.trapdoor.add_oil(backend, &rows.clone()[parameters.vinegar_height()..], &mut rows);
        mismatch |= u64::from(rows.iter().zip(&*vinegar).fold(0, |any, (a, b)| any | a ^ b));
        let any_bits = rows.iter().fold(0, |any, row| any | row);
        for vector in 0..parameters.vectors() {
            mismatch |= secret::zero_mask(small::element(any_bits, vector) as u64);
        }

        if let Randomness::Deterministic = randomness {
            let mut again = Buffer::zeroed(packed.len());
            let is_solved = signer.solve(backend, digest, &salt, vinegar, &mut again);
            mismatch |= u64::from(u8::from(!is_solved) | differing_bits(&again, packed));
        }
        mismatch
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ParameterSet, SnovaIS, elements};

    const DIGEST: &[u8] = &[9; 64];

    #[test]
    fn valid_signatures_fail_with_another_salt_or_vinegar() {
        let (parameters, backend) = (*SnovaIS::PARAMETERS, Backend::detect());
        let (check, hedged) = (FaultCheck::new(parameters, &[7; 48]), Randomness::Hedged(&[1; 32]));
        let (signer, signature) = (check.signer(backend), &mut [0; 272]);
        let counter = signer.sign(backend, DIGEST, hedged, signature).unwrap();
        assert_eq!(check.mismatch(backend, DIGEST, hedged, signature, counter), 0);
        assert_ne!(
            check.mismatch(backend, DIGEST, Randomness::Hedged(&[2; 32]), signature, counter),
            0
        );

        let salt = signer.salt(DIGEST, hedged);
        let solves = |change: &u32| {
            let mut vinegar = signer.vinegar(DIGEST, &salt, counter);
            vinegar[3] ^= change;
            signer.solve(backend, DIGEST, &salt, vinegar, &mut signature[..256])
        };
        (1..16).find(solves).unwrap();
        assert_eq!(signer.public.mismatch(backend, DIGEST, signature), 0);
        assert_ne!(check.mismatch(backend, DIGEST, hedged, signature, counter), 0);
    }

    #[test]
    fn a_move_along_the_oil_space_fails() {
        let (parameters, backend) = (*SnovaIS::PARAMETERS, Backend::detect());
        let (check, hedged) = (FaultCheck::new(parameters, &[7; 48]), Randomness::Hedged(&[1; 32]));
        let (signer, signature) = (check.signer(backend), &mut [0; 272]);
        let counter = signer.sign(backend, DIGEST, hedged, signature).unwrap();
        let mut rows = read_rows(&parameters, signature);
        signer.trapdoor.add_oil(backend, &[1], &mut rows);
        elements::write(rows.iter().copied(), 4, &mut signature[..256]);
        assert_ne!(check.mismatch(backend, DIGEST, hedged, signature, counter), 0);
    }

    #[test]
    fn a_damaged_key_digest_changes_the_salt() {
        let (parameters, backend) = (*SnovaIS::PARAMETERS, Backend::detect());
        let new = || {
            Signer::new(
                backend,
                Trapdoor::new(parameters, backend, &[7; 48]),
                own_terms(&parameters),
                Role::Signs,
            )
        };
        let mut damaged = new();
        damaged.public = crate::PublicKey::new(parameters, &[0; 1016]);
        let salt = |signer: &Signer| signer.salt(DIGEST, Randomness::Deterministic);
        assert_eq!(salt(&new()), salt(&new()));
        assert_ne!(salt(&new()), salt(&damaged));
    }
}
