//! Each test makes a dangerous signature, and shows that the check refuses it.

use super::*;
use crate::verifying::verify;

const SEED: [u8; 32] = [7; 32];
const HEDGED: Randomness<'_> = Randomness::Hedged(&[2; 32]);

/// Runs `work` with a toy key, and a function that says whether the check passes.
fn with_signer(
    work: impl FnOnce(&Signer<'_>, &dyn Fn(&Absorber, Randomness<'_>, &[u8], u8) -> bool),
) {
    let (parameters, backend) = (&Parameters::new(16, 12, 2).unwrap(), Backend::detect());
    let (space, check) =
        (&oil_space(parameters.shape(), &SEED), FaultCheck::new(*parameters, &SEED));
    let signer = Signer { parameters, backend, seed: &SEED, space, matrices: None };
    work(&signer, &|message, randomness, signature, counter| {
        check.mismatch(backend, message, randomness, signature, counter) == 0
    });
}

#[test]
fn a_value_that_is_wrong_in_one_equation_is_refused() {
    for (order, expands) in [(16, false), (16, true), (256, false), (256, true)] {
        let (parameters, backend) = (Parameters::new(order, 40, 14).unwrap(), Backend::detect());
        let (shape, check) = (parameters.shape(), FaultCheck::new(parameters, &SEED));
        if expands {
            check.expand(backend);
        }
        let input: [u8; 40] = core::array::from_fn(|index| (7 * index % 16) as u8);
        let right =
            oil_space(shape, &SEED).public_key(backend, true).map().evaluate(backend, &input);
        for wrong in (0..14).map(Some).chain([None]) {
            let (mut value, mut target) = (right.clone(), output(shape.entry_len()));
            wrong.inspect(|&equation| value[equation] ^= 1);
            shape.field().pack(&value, &mut target);
            assert_eq!(check.mismatch_of_value(backend, &input, &mut target) == 0, wrong.is_none());
        }
    }
}

#[test]
fn another_salt_or_another_vinegar_is_refused() {
    with_signer(|signer, passes| {
        let (message, mut signature) = (absorb(b"message"), [0; 22]);
        let counter = signer.sign(&message, HEDGED, &mut signature).unwrap();
        assert!(passes(&message, HEDGED, &signature, counter));
        assert!(!passes(&message, HEDGED, &signature, counter + 1));

        // The vinegar is that of the right salt, so only the test of the salt can fail.
        let vinegar = signer.vinegar(&message, &signer.salt(&message, HEDGED), counter);
        signature[6..].copy_from_slice(&SEED[..16]);
        assert!(signer.solve(&message, &SEED[..16], vinegar, &mut signature[..6]));
        assert!(!passes(&message, HEDGED, &signature, counter));
    });
}

#[test]
fn a_solution_of_a_singular_system_is_refused_where_it_would_have_a_twin() {
    with_signer(|signer, passes| {
        let (backend, space, field) = (signer.backend, signer.space, oil::Field::Gf16);
        let public = space.public_key(backend, false);
        for (randomness, is_harmless) in [(Randomness::Deterministic, false), (HEDGED, true)] {
            let singular =
                (0..u16::MAX).map(|number| absorb(&number.to_le_bytes())).find_map(|message| {
                    let salt = signer.salt(&message, randomness);
                    let vinegar = signer.vinegar(&message, &salt, 0);
                    let with_oil = |oil: [u8; 2]| {
                        let (mut input, mut signature) = (vinegar.clone(), [0; 22]);
                        space.add_vinegar_part(&Scalars::new(field, backend, &oil), 0, &mut input);
                        input[10..12].copy_from_slice(&oil);
                        field.pack(&input[..12], &mut signature);
                        signature[6..].copy_from_slice(&salt);
                        signature
                    };
                    if signer.solve(&message, &salt, vinegar.clone(), &mut [0; 6]) {
                        return None;
                    }
                    let mut all = (0..=255).map(|byte: u8| with_oil([byte & 15, byte >> 4]));
                    #[allow(clippy::disallowed_methods, reason = "this key is a toy")]
                    let valid = all.find(|signature| {
                        verify(
                            backend,
                            public.map(),
                            &message,
                            simd::secret::Public::declare(signature),
                        )
                    })?;
                    Some((message, valid))
                });
            let (message, signature) = singular.unwrap();
            assert_eq!(passes(&message, randomness, &signature, 0), is_harmless);
        }
    });
}
