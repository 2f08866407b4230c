//! Each test makes a dangerous signature, and shows that the check refuses it.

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

/// A signature that meets `challenge`, from choices that `fault` has changed.
fn sign_for(
    signer: &Signer<'_>,
    challenge: &Challenge<'_>,
    salt: &[u8],
    fault: impl Fn(&mut Choices),
) -> (Vec<u8>, Attempt) {
    let mut packed = vec![0; signer.parameters.signature_len() - salt.len()];
    let attempt = (0..=255).find_map(|counter| {
        let mut choices = signer.choices(&DIGEST, salt, counter);
        fault(&mut choices);
        Some(Attempt { counter, solution: signer.solve(challenge, choices, &mut packed)? })
    });
    ([&packed, salt].concat(), attempt.unwrap())
}

/// A valid signature with this salt, from choices that `fault` has changed.
fn sign(signer: &Signer<'_>, salt: &[u8], fault: impl Fn(&mut Choices)) -> (Vec<u8>, Attempt) {
    let Signer { parameters, backend, space, .. } = *signer;
    let signed = sign_for(signer, &Challenge::new(parameters, backend, &DIGEST, salt), salt, fault);
    let public = space.public_key(backend, true);
    assert!(verifying::is_valid(parameters, backend, public.map(), &DIGEST, &signed.0));
    signed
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

/// Runs `work` with the signer of a key that has not expanded, and with that of one that has.
fn with_both_signers(parameters: &Parameters, work: impl Fn(&Signer<'_>)) {
    with_signer(parameters, |signer| {
        work(signer);
        work(&Signer { matrices: Some(&Matrices::new(signer.backend, signer.space)), ..*signer });
    });
}

#[test]
fn a_signature_that_is_wrong_in_one_equation_is_refused() {
    for parameters in [Mayo1::PARAMETERS, &Parameters::new(128, 21, 8, 4, 2).unwrap()] {
        let check = FaultCheck::new(*parameters, &SEED);
        with_both_signers(parameters, |signer| {
            let salt = signer.salt(&DIGEST, HEDGED);
            for wrong in (0..parameters.shape().equations()).map(Some).chain([None]) {
                // The vinegar, the unknowns and the evidence all agree with each other.
                let mut challenge = Challenge::new(parameters, signer.backend, &DIGEST, &salt);
                wrong.inspect(|&equation| challenge.spoil_target(equation));
                let (signature, attempt) = sign_for(signer, &challenge, &salt, |_| {});
                let mismatch =
                    check.mismatch(signer.backend, &DIGEST, HEDGED, &signature, &attempt);
                assert_eq!(mismatch == 0, wrong.is_none(), "equation {wrong:?}");
            }
        });
    }
}

#[test]
fn a_signature_for_another_public_map_is_refused() {
    with_signer(Mayo2::PARAMETERS, |right| {
        // Only the public seed differs, so the signer's evidence is consistent, but not true.
        let columns = Vec::from_iter(right.space.columns().flatten().copied());
        let space = &oil::OilSpace::new(right.space.shape(), [0; 16], &columns);
        let matrices = Matrices::new(right.backend, space);
        for matrices in [None, Some(&matrices)] {
            let signer = Signer { space, matrices, ..*right };
            assert!(!passes(
                &signer,
                HEDGED,
                &sign(&signer, &signer.salt(&DIGEST, HEDGED), |_| {})
            ));
        }
    });
}

#[test]
fn wrong_evidence_is_refused() {
    with_both_signers(Mayo2::PARAMETERS, |signer| {
        let mut signed = sign(signer, &signer.salt(&DIGEST, HEDGED), |_| {});
        assert!(passes(signer, HEDGED, &signed));
        match &mut signed.1.solution.evidence {
            Evidence::Quotient(quotient) => quotient[3] ^= 1,
            // The pair of the last basis vector with itself, which the signature does not depend on.
            Evidence::Pairs(pairs) => pairs.sums_along(17).bytes[17 * 32] ^= 1,
        }
        assert!(!passes(signer, HEDGED, &signed));
    });
}
