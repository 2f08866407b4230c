//! Sets that a user declares, and the modifiers.

use mqsig::{
    AnySigningKey, Design, Fgemss128, Fgemss192, Fgemss256, KeyInit, ParameterSet, RedGemss128,
    Set, SigningKey, hfev_set,
    mq::Bits,
    signature::{Keypair, RandomizedSigner, Signer, Verifier},
};
use mqsig_kat::Replay;
use proptest::{prelude::*, test_runner::RngSeed};

hfev_set! { Red { name: "myred", level: 128, degree: 17, n: 177, delta: 15, vinegar: 15, iterations: 4, modulus: [8] } }
hfev_set! { Wide { name: "wide", level: 256, degree: 3, n: 544, delta: 32, vinegar: 1, iterations: 1, modulus: [128, 3, 1] } }
hfev_set! { F402 { name: "f402", fgemss: 402 } }

const TOY: Design = Design::new(128, 17, 7, 2, 3, 1);

fn key(name: &str, design: Design) -> AnySigningKey {
    AnySigningKey::from_bytes(&Set::custom(name, design).unwrap(), &[1; 16]).unwrap()
}

#[test]
fn the_same_numbers_give_the_same_keys() {
    let (ours, named) =
        (SigningKey::<Red>::new(&[1; 16].into()), SigningKey::<RedGemss128>::new(&[1; 16].into()));
    assert_eq!(ours.verifying_key().to_vec(), named.verifying_key().to_vec());
    let signature = ours.sign(b"").as_ref().try_into().unwrap();
    named.verifying_key().verify(b"", &signature).unwrap();
    #[cfg(feature = "pem")]
    assert_eq!(SigningKey::<Red>::from_pem(ours.to_pem()), Ok(ours));

    let wide = SigningKey::<Wide>::new(&[1; 32].into());
    wide.verifying_key().verify(b"", &wide.sign(b"")).unwrap();
}

#[test]
#[cfg(feature = "layered")]
fn senseless_layers_are_named() {
    use mqsig::layered::{Parameters, Scheme::*};
    for (result, words) in [
        (Parameters::new(Rainbow, 32, 4, &[4]), "16, 31 or 256"),
        (Parameters::new(Rainbow, 31, 4, &[4, 0]), "empty layer"),
        (Parameters::new(Rainbow, 31, usize::MAX, &[usize::MAX]), "255 variables"),
        (Parameters::new(Rainbow, 16, 4, &[1; 33]), "2q layers"),
        (Parameters::new(Tts, 31, 4, &[5]), "TTS layer"),
        (Parameters::new(Himq3, 256, 31, &[14, 15, 14]), "odd"),
        (Parameters::new(Himq3, 256, 30, &[15, 15, 14]), "above 2·o1"),
    ] {
        assert!(result.unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
#[cfg(feature = "layered")]
fn one_layer_does_not_claim_the_attack_on_rainbow() {
    use mqsig::{
        Status,
        layered::{Parameters, Scheme::Rainbow},
    };
    let status = |layers: &[usize]| {
        let parameters = Parameters::new(Rainbow, 31, 12, layers).unwrap();
        Set::custom_layered("toy", 40, parameters).unwrap().status()
    };
    assert_eq!([status(&[8]), status(&[4, 4])], [Status::Unassessed, Status::Broken]);
}

#[test]
fn fgemss_follows_from_n() {
    for (n, named) in [(266, Fgemss128::SET), (402, Fgemss192::SET), (537, Fgemss256::SET)] {
        assert_eq!(
            Set::custom("f", Design::fgemss(n)).unwrap().hfev_parameters(),
            named.hfev_parameters()
        );
    }
    assert_eq!(F402::SET.hfev_parameters(), Fgemss192::SET.hfev_parameters());
    let exists = |n: &usize| Set::custom("f", Design::fgemss(*n)).is_ok();
    assert!((0..600).filter(exists).eq(236..=537));
}

#[test]
fn senseless_numbers_are_named() {
    const MAX: usize = usize::MAX;
    for (design, words) in [
        (Design::new(100, 17, 31, 4, 4, 2), "level"),
        (Design::new(128, 7, 31, 4, 4, 2), "degree D"),
        (Design::new(128, MAX, 31, 4, 4, 2), "degree D"),
        (Design::new(128, 17, MAX, 4, 4, 2), "field's degree"),
        (Design::new(128, 17, 31, MAX, 4, 2), "equations"),
        (Design::new(128, 17, 31, 4, MAX, 2), "vinegar"),
        (Design::new(128, 17, 31, 4, 4, 0), "iterations"),
        (Design::new(128, 17, 31, 4, 4, 2).salted(true), "one iteration"),
        (Design::fgemss(MAX), "236 to 537"),
        (Design::fgemss(266).dual_mode(0), "alpha"),
        (TOY.modulus([2]), "reducible"),
        (TOY.modulus([5, 4, 3, 2, 1]), "one or three"),
        (TOY.sparse(5), "sparsity"),
        (TOY.projection(MAX), "projection"),
        (TOY.projection(2), "projection"),
        (TOY.dual_mode(2), "256 equations"),
    ] {
        let error = Set::custom("toy", design).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(["", "Toy", "to y"].iter().all(|name| Set::custom(name, TOY).is_err()));
}

#[test]
fn sparsity_removes_the_highest_odd_terms() {
    for (degree, sparse, odd, top) in [
        (513, 3, &[1, 3, 5, 9, 17, 33, 65][..], 514),
        (640, 3, &[1, 3, 5, 9, 17, 33, 65], 640),
        (17, 4, &[1], 18),
        (16, 1, &[1, 3, 5], 16),
    ] {
        let key = key("sparse", Design::new(128, degree, 40, 4, 4, 2).sparse(sparse));
        let exponents = || key.set().hfev_parameters().unwrap().exponents();
        assert_eq!(
            (Vec::from_iter(exponents().filter(|e| e % 2 == 1)), exponents().last()),
            (odd.to_vec(), Some(top))
        );
        key.verifying_key().verify(b"", &key.sign(b"")).unwrap();
    }
}

#[test]
fn projection_keeps_the_coefficients_of_the_other_variables() {
    let plain = Design::new(128, 17, 31, 4, 4, 2);
    let whole = key("toy", plain).verifying_key();
    for design in
        [plain.projection(3), Design::new(128, 17, 31, 4, 4, 1).projection(3).salted(true)]
    {
        let key = key("toy", design);
        let public = key.verifying_key();
        let (part, whole) = (public.quadratic_map().unwrap(), whole.quadratic_map().unwrap());
        assert_eq!(part.shape().variables(), 32);
        assert!(
            (0..32).all(|j| (0..=j).all(|i| part.coefficient(i, j) == whole.coefficient(i, j)))
        );
        (0..10).for_each(|message| public.verify(&[message], &key.sign(&[message])).unwrap());
    }
}

#[test]
fn separated_sets_depend_on_their_name_and_hedge() {
    let design = Design::new(128, 17, 31, 4, 4, 2).separated(true);
    let (a, b) = (key("a", design), key("b", design));
    assert_ne!(a.verifying_key().to_vec(), b.verifying_key().to_vec());
    let sign = |bytes: &[u8]| a.try_sign_with_rng(&mut Replay::new(bytes), b"");
    assert_ne!(sign(&[0; 32]).unwrap(), sign(&[1; 32]).unwrap());
    assert!(sign(&[0; 31]).is_err());
}

/// Pearson's χ² of a toy key's preimages over all 1,024 inputs, in standard deviations from uniform.
fn deviation(design: Design) -> f64 {
    const PER_INPUT: usize = 5;
    let key = key("toy", design);
    let mut counts = [0.0; 1024];
    for message in 0..1024 * PER_INPUT {
        let signature = key.sign(&message.to_le_bytes());
        counts[Bits::read(signature.as_ref(), 8 * (key.set().signature_len() - 2), 10).0[0]
            as usize] += 1.0;
    }
    let chi_squared =
        counts.iter().map(|count: &f64| (count - PER_INPUT as f64).powi(2)).sum::<f64>()
            / PER_INPUT as f64;
    (chi_squared - 1023.0) / 2046f64.sqrt()
}

#[test]
fn salted_preimages_are_uniform_and_plain_ones_are_not() {
    let (salted, plain) = (deviation(TOY.salted(true)), deviation(TOY));
    assert!(salted.abs() < 4.0 && plain > 15.0, "salted {salted}, plain {plain}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_small_design_is_refused_or_works(
        (high, low, n) in (0..8u32, 0..8u32, 0..70usize),
        (delta, vinegar, iterations) in (0..9usize, 0..9usize, 0..3usize),
        (sparse, projection, salted) in (0..4usize, 0..3usize, any::<bool>()),
    ) {
        let design = Design::new(128, 1 << high | 1 << low, n, delta, vinegar, iterations);
        let Ok(set) = Set::custom("toy", design.sparse(sparse).projection(projection).salted(salted)) else {
            return Ok(());
        };
        let key = AnySigningKey::from_bytes(&set, &[1; 16]).unwrap();
        match key.try_sign(b"") {
            Ok(signature) => prop_assert!(key.verifying_key().verify(b"", &signature).is_ok()),
            // With so few guesses, a target may have no preimage.
            Err(error) => prop_assert!(delta + vinegar < 4 + projection, "{error:?}"),
        }
    }
}

#[test]
fn plain_hfe_says_why_it_cannot_sign_some_messages() {
    let key = key("plain", Design::new(128, 17, 31, 0, 0, 1));
    let errors = Vec::from_iter((0..200).filter_map(|message| key.try_sign(&[message]).err()));
    // One in e has no preimage.
    assert!((50..100).contains(&errors.len()), "{}", errors.len());
    let cause = std::error::Error::source(&errors[0]).unwrap().to_string();
    assert!(cause.contains("too few vinegar variables and dropped equations"), "{cause}");
}
