//! Whoever has every secret key can count the roots behind each member's part of a ring signature.
//! That must not tell the signer.

use std::collections::HashMap;

use hfev::Backend;
use mq::Bits;
use mqsig::{
    AnySigningKey, Design, Set,
    ring::{AnyRing, Construction},
    signature::{Keypair, RandomizedSigner},
};
use mqsig_kat::{NistDrbg, textbook};
use trapdoor::{
    Level, Random, SignError, Trapdoor,
    ring::{Layout, Member, Sampler, Statement, gather, scatter},
};

const N: usize = 9;
const VARIABLES: usize = N + 3;
const MEMBERS: usize = 3;
const SIGNATURES: usize = 3000;

/// For each input, whether it is the only root of its guess.
fn lone_roots(set: &Set, seed: &[u8]) -> Vec<bool> {
    let field =
        textbook::Field { n: N, taps: set.hfev_parameters().unwrap().field().taps().to_vec() };
    let numbers =
        textbook::Parameters { level: 128, degree: 17, field, minus: 2, vinegar: 3, rounds: 1 };
    let key = textbook::SecretKey::expand(&numbers, seed);
    let guesses: Vec<_> = (0..1u32 << VARIABLES).map(|input| key.guess(&input.into())).collect();
    let mut counts = HashMap::new();
    guesses.iter().for_each(|guess| *counts.entry(guess).or_insert(0) += 1);
    guesses.iter().map(|guess| counts[guess] == 1).collect()
}

/// The signer without the uniform draw.
struct Plain(hfev::SecretKey);

impl Sampler for Plain {
    fn sample(
        &self,
        backend: Backend,
        target: &[u8],
        random: &mut dyn Random,
        preimage: &mut [u8],
    ) -> Result<bool, SignError> {
        scatter(&self.0.inverter(backend).invert(&gather(target), random)?, preimage);
        Ok(true)
    }

    fn attempt_limit(&self) -> usize {
        1
    }
}

/// In standard deviations, how much more often a member's part is a lone root when it is the signer.
fn advantage(
    lone: &[Vec<bool>],
    start: usize,
    mut sign: impl FnMut(usize, &[u8]) -> Vec<u8>,
) -> f64 {
    let (mut as_signer, mut otherwise) = (0.0, 0.0);
    for index in 0..SIGNATURES {
        let signature = sign(index % MEMBERS, &index.to_le_bytes());
        for (j, lone) in lone.iter().enumerate() {
            let part = Bits::read(&signature, start + j * VARIABLES, VARIABLES).0[0];
            let count = if j == index % MEMBERS { &mut as_signer } else { &mut otherwise };
            *count += f64::from(lone[part as usize]);
        }
    }
    let [few, many] = [SIGNATURES, (MEMBERS - 1) * SIGNATURES].map(|count| count as f64);
    let rate = (as_signer + otherwise) / (few + many);
    (as_signer / few - otherwise / many) / (rate * (1.0 - rate) * (1.0 / few + 1.0 / many)).sqrt()
}

#[test]
fn counting_roots_tells_the_signer_only_without_the_uniform_draw() {
    let set = Set::custom("toy", Design::new(128, 17, N, 2, 3, 1)).unwrap();
    let (numbers, backend) = (set.hfev_parameters().unwrap(), Backend::detect());
    let mut keys = [1, 2, 3].map(|byte| AnySigningKey::from_bytes(&set, &[byte; 16]).unwrap());
    let ring = AnyRing::new(keys.iter().map(Keypair::verifying_key)).unwrap();
    keys.sort_by_key(|key| ring.members().iter().position(|member| *member == key.verifying_key()));
    let lone = keys.each_ref().map(|key| lone_roots(&set, &key.to_seed()));
    let members: Vec<_> =
        ring.members().iter().map(|key| key.quadratic_map().unwrap() as &dyn Member).collect();

    for (construction, start) in [(Construction::Chain, N - 2), (Construction::Sum, 0)] {
        let (ring, mut rng) =
            (ring.clone().with_construction(construction).unwrap(), NistDrbg::new(&[1; 48]));
        let signers = keys.each_ref().map(|key| ring.signer(key).unwrap());
        let uniform = advantage(&lone, start, |j, message| {
            signers[j].sign_with_rng(&mut rng, message).as_ref().to_vec()
        });

        let layout = Layout { construction, shape: numbers.shape().into(), members: MEMBERS };
        let signers = keys
            .each_ref()
            .map(|key| Plain(hfev::SecretKey::expand(numbers, &key.to_seed(), backend)));
        let plain = advantage(&lone, start, |j, message| {
            let (digest, mut signature) =
                (&Level::L128.hash(&[message]), vec![0; layout.signature_len()]);
            let statement = Statement { layout, members: &members, ring: b"", digest, backend };
            statement
                .sign(&signers[j], j as u64, &mut Level::L128.xof(&[message]), &mut signature)
                .unwrap();
            signature
        });
        println!("{construction}: {uniform:.1} with the uniform draw, and {plain:.1} without");
        assert!(uniform.abs() < 3.5 && plain > 10.0);
    }
}
