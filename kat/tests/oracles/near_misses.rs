//! Signatures that are wrong in exactly one equation. A verifier that skipped an equation would accept one of them,
//! and would still pass every known answer.

use mq::Bits;
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef, Backend, Family, Set,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_kat::{
    NistDrbg,
    small::{Field, Matrix},
    tiers,
};
use scheme::{Generator, Random, SignError};
use trapdoor::Trapdoor;

const MESSAGE: &[u8] = b"near";

/// Together these have leftover equations, entries of one slice and of several, both fields and both forms of key.
const NAMED: [&str; 8] = [
    "redgemss128",
    "redgemss256",
    "uov-is",
    "uov-ip-pkc",
    "uov-iii",
    "mayo1",
    "mayo2",
    "snova-i-k",
];

/// A trapdoor whose first inversion misses its target by `error`, and which hides that from the fault check.
struct Missing<T> {
    trapdoor: T,
    error: Bits,
    first: Option<Bits>,
}

impl<T: Trapdoor> Trapdoor for Missing<T> {
    fn invert(&mut self, target: &Bits, random: &mut dyn Random) -> Result<Bits, SignError> {
        if self.first.is_some() {
            return self.trapdoor.invert(target, random);
        }
        Ok(*self.first.insert(self.trapdoor.invert(&(*target ^ self.error), random)?))
    }

    fn evaluate(&mut self, input: &Bits) -> Bits {
        let value = self.trapdoor.evaluate(input);
        if self.first == Some(*input) { value ^ self.error } else { value }
    }
}

/// The verifier undoes the first iteration last, so only its final comparison can see an error there.
fn of_gemss(set: &Set, seed: &[u8]) -> Vec<Vec<u8>> {
    let parameters = set.hfev_parameters().unwrap();
    let key = hfev::SecretKey::expand(parameters, seed, Backend::detect());
    let mode = parameters.mode();
    let (digest, mut generator) = (parameters.level().hash(&[MESSAGE]), NistDrbg::new(&[0; 48]));
    let sign = |wrong: Option<usize>| {
        let (mut error, mut signature) = (Bits::default(), vec![0; set.signature_len()]);
        wrong.inspect(|equation| error.0[equation / 64] = 1 << (equation % 64));
        let mut trapdoor =
            Missing { trapdoor: key.inverter(Backend::detect()), error, first: None };
        mode.sign(&mut trapdoor, &digest, &mut Generator(&mut generator), &mut signature).unwrap();
        signature
    };
    [None].into_iter().chain((0..parameters.shape().equations()).map(Some)).map(sign).collect()
}

/// Moves a valid signature along `directions`. Those lie in the oil space, so `value` is affine along them.
fn along_oil(
    field: Field,
    signature: &[u8],
    directions: &Matrix,
    value: impl Fn(&[u8]) -> Vec<u8>,
) -> Vec<Vec<u8>> {
    let add = |a: &[u8], b: &[u8]| Vec::from_iter(a.iter().zip(b).map(|(a, b)| a ^ b));
    let (packed, salt) = signature.split_at(field.pack(&directions[0]).len());
    let start = match field.0 {
        16 => packed.iter().flat_map(|byte| [byte & 15, byte >> 4]).collect(),
        _ => packed.to_vec(),
    };
    let target = value(&start);
    let (mut used, mut slopes) = (Matrix::new(), vec![vec![0; target.len()]]);
    for direction in directions {
        slopes.push(add(&value(&add(&start, direction)), &target));
        if field.rank(&slopes[1..]) > used.len() {
            used.push(direction.clone());
        } else {
            slopes.pop();
        }
    }
    let miss = |wrong: Option<usize>| {
        // Over the equations, the error takes each bit of an element in turn.
        let bit = |equation: usize| 1 << (equation % field.0.ilog2() as usize);
        let error = Vec::from_iter((0..target.len()).map(|i| bit(i) * u8::from(wrong == Some(i))));
        let steps = field.solve_affine(&slopes, &error).unwrap();
        let moved = add(&start, &field.combine(&steps, &used));
        if wrong.is_some_and(|equation| equation % 32 == 0) {
            assert_eq!(add(&value(&moved), &target), error);
        }
        [&field.pack(&moved), salt].concat()
    };
    [None].into_iter().chain((0..target.len()).map(Some)).map(miss).collect()
}

/// A public key, and its signatures of [`MESSAGE`]. The first is valid, and then one misses each equation.
fn near_misses(set: &Set) -> (AnyVerifyingKey, Vec<AnySignature>) {
    let seed = vec![5; set.seed_len()];
    let key = AnySigningKey::from_seed(set, &seed).unwrap().deterministic();
    let valid = key.sign(MESSAGE).to_vec();
    let signatures = match set.family() {
        Family::Uov(parameters) => {
            let shape = parameters.shape();
            let (field, n, m) =
                (Field(shape.field().order()), shape.variables(), shape.equations());
            let textbook =
                mqsig_kat::uov::Key::new(mqsig_kat::uov::Parameters { field, n, m }, &seed);
            along_oil(field, &valid, &textbook.oil, |input| textbook.evaluate(input))
        }
        Family::Mayo(parameters) => {
            let textbook = mqsig_kat::mayo::Key::new(crate::mayo::numbers(parameters), &seed);
            let (_, linear) = textbook.challenge(MESSAGE, &valid[valid.len() - seed.len()..]);
            along_oil(Field(16), &valid, &textbook.directions(), |all| textbook.whip(&linear, all))
        }
        Family::Snova(_) => {
            let textbook = mqsig_kat::snova::Key::new(crate::snova::numbers(set), &seed);
            along_oil(Field(16), &valid, &textbook.directions(), |all| textbook.sums(all))
        }
        _ => of_gemss(set, &seed),
    };
    let decoded = signatures.iter().map(|bytes| AnySignature::from_bytes(set, bytes).unwrap());
    (key.verifying_key(), decoded.collect())
}

fn assert_only_the_first(verdicts: impl IntoIterator<Item = bool>, set: &Set, way: &str) {
    let valid = verdicts.into_iter().enumerate().filter_map(|(i, is_valid)| is_valid.then_some(i));
    assert_eq!(Vec::from_iter(valid), [0], "{set}, {way}");
}

#[test]
fn every_way_to_verify_refuses_them() {
    // The toy's entries have two slices, as those of mayo3 do, but the textbook is quick with it.
    let toy = Set::define("toy", "mayo n=40 m=110 oil=8 vectors=14").unwrap();
    // This one has the blocks of snova-v-s.
    let odd = Set::define("toy", "snova n=14 m=6 oil=6 block=5 vectors=5").unwrap();
    let sets = NAMED.map(|name| Set::find(name).unwrap());
    tiers::on_threads(sets.into_iter().chain([&toy, &odd]), |set| {
        let (generated, signatures) = near_misses(set);
        let (bytes, items) =
            (generated.to_vec(), Vec::from_iter(signatures.iter().map(|it| (MESSAGE, it))));
        for backend in Backend::available() {
            let generated = generated.clone().with_backend(backend);
            let decoded = AnyVerifyingKey::from_bytes(set, &bytes).unwrap().with_backend(backend);
            let borrowed =
                AnyVerifyingKeyRef::from_bytes(set, &bytes).unwrap().with_backend(backend);
            let prepared = decoded.prepare();
            let ways: [(_, &dyn Verifier<AnySignature>); _] = [
                ("generated", &generated),
                ("decoded", &decoded),
                ("borrowed", &borrowed),
                ("prepared", &prepared),
            ];
            for (way, key) in ways {
                let verdicts = signatures.iter().map(|each| key.verify(MESSAGE, each).is_ok());
                assert_only_the_first(verdicts, set, &format!("{way} on {backend}"));
            }
            for key in [&decoded, &prepared] {
                assert_only_the_first(
                    key.verify_batch(&items),
                    set,
                    &format!("batch on {backend}"),
                );
            }
        }
    });
}

#[test]
#[ignore = "needs MQSIG_BARE"]
fn without_heap_they_are_refused_too() {
    tiers::on_threads(NAMED.into_iter().map(|name| Set::find(name).unwrap()), |set| {
        let (key, signatures) = near_misses(set);
        let verdicts = crate::without_heap::verdicts(&key, MESSAGE, &signatures);
        assert_eq!(verdicts.len(), signatures.len());
        assert_only_the_first(verdicts, set, "without a heap");
    });
}
