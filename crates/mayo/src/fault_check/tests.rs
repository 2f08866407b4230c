//! Each test makes a signature that is valid but dangerous, and shows that the check refuses it.

use alloc::{vec, vec::Vec};

use super::*;
use crate::{Mayo1, Mayo2, ParameterSet};

const SEED: [u8; 24] = [7; 24];
const DIGEST: [u8; 32] = [1; 32];
const HEDGED: Randomness<'_> = Randomness::Hedged(&[2; 32]);

fn with_signer<T>(parameters: &Parameters, work: impl FnOnce(&Signer<'_>) -> T) -> T {
    let space = &oil_space(parameters.shape(), &SEED);
    work(&Signer { parameters, backend: Backend::detect(), seed: &SEED, space, matrices: None })
}

/// A valid signature with this salt, from choices that `fault` has changed.
fn sign(signer: &Signer<'_>, salt: &[u8], fault: impl Fn(&mut Choices)) -> (Vec<u8>, Attempt) {
    let Signer { parameters, backend, space, .. } = *signer;
    let challenge = Challenge::new(parameters, backend, &DIGEST, salt);
    let mut packed = vec![0; parameters.signature_len() - salt.len()];
    let attempt = (0..=255).find_map(|counter| {
        let mut choices = signer.choices(&DIGEST, salt, counter);
        fault(&mut choices);
        Some(Attempt { counter, solution: signer.solve(&challenge, choices, &mut packed)? })
    });
    let signature = [&packed, salt].concat();
    let public = space.public_key(backend, true);
    assert!(verifying::is_valid(parameters, backend, public.map(), &DIGEST, &signature));
    (signature, attempt.unwrap())
}

fn passes(signer: &Signer<'_>, randomness: Randomness<'_>, signed: &(Vec<u8>, Attempt)) -> bool {
    let check = FaultCheck::new(*signer.parameters, &SEED);
    check.mismatch(signer.backend, &DIGEST, randomness, &signed.0, &signed.1) == 0
}

#[test]
fn a_digest_of_another_length_is_refused() {
    with_signer(Mayo1::PARAMETERS, |signer| {
        let (&Signer { parameters, backend, .. }, digest) = (signer, [1; 33]);
        let salt = signer.salt(&digest, HEDGED);
        let mut packed = vec![0; parameters.signature_len() - salt.len()];
        let challenge = Challenge::new(parameters, backend, &digest, &salt);
        let solution = signer.solve(&challenge, signer.choices(&digest, &salt, 0), &mut packed);
        let attempt = Attempt { counter: 0, solution: solution.unwrap() };
        let (check, signature) =
            (FaultCheck::new(*parameters, &SEED), [&packed[..], &salt].concat());
        assert_ne!(check.mismatch(backend, &digest, HEDGED, &signature, &attempt), 0);
    });
}

#[test]
fn another_salt_is_refused() {
    with_signer(Mayo1::PARAMETERS, |signer| {
        let salts =
            [&signer.salt(&DIGEST, HEDGED)[..], &SEED].map(|salt| sign(signer, salt, |_| {}));
        assert_eq!(salts.map(|signed| passes(signer, HEDGED, &signed)), [true, false]);
    });
}

#[test]
fn a_flipped_bit_of_the_vinegar_or_of_the_guess_is_refused() {
    with_signer(Mayo2::PARAMETERS, |signer| {
        let salt = signer.salt(&DIGEST, HEDGED);
        for place in [0, 200, 400] {
            let signed = sign(signer, &salt, |choices| choices.vinegar[place] ^= 1);
            assert!(!passes(signer, HEDGED, &signed));
        }
        assert!(!passes(signer, HEDGED, &sign(signer, &salt, |choices| choices.guess[64] ^= 1)));
    });
}

#[test]
fn a_zero_vinegar_vector_is_refused_even_if_the_check_hashes_it_too() {
    with_signer(Mayo1::PARAMETERS, |signer| {
        for zeros in (0..10).map(|vector| 88 * vector..88 * (vector + 1)).chain([0..0, 0..880]) {
            let fault = |choices: &mut Choices| choices.vinegar[zeros.clone()].fill(0);
            let (signature, attempt) = sign(signer, &[2; 24], fault);
            let mut choices = signer.choices(&DIGEST, &[2; 24], attempt.counter);
            fault(&mut choices);
            let elements = verifying::read_elements(signer.parameters, &signature);
            let mismatch =
                mismatch_of_choices(signer, &choices, &attempt.solution.difference, &elements);
            assert_eq!(mismatch == 0, zeros.is_empty());
        }
    });
}

#[test]
fn another_solution_is_refused_where_it_would_have_a_twin() {
    with_signer(Mayo2::PARAMETERS, |signer| {
        for (randomness, is_harmless) in [(Randomness::Deterministic, false), (HEDGED, true)] {
            let salt = signer.salt(&DIGEST, randomness);
            assert!(passes(signer, randomness, &sign(signer, &salt, |_| {})));
            // What a skipped pivot gives: the spare unknown is not its guess, and the claim agrees.
            let mut signed = sign(signer, &salt, |choices| choices.guess[64] ^= 1);
            signed.1.solution.difference[64] ^= 1;
            assert_eq!(passes(signer, randomness, &signed), is_harmless);
        }
    });
}
