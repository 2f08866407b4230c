//! Ring signatures against a verifier that follows `docs/raw-encodings.md` word for word.

use mq::Bits;
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Backend, Set,
    ring::{AnyRing, Construction},
    signature::{Keypair, RandomizedSigner},
};
use mqsig_kat::Replay;
use sha3::{Digest, Sha3_256};
use shake::{
    Shake256,
    digest::{ExtendableOutput, Update, XofReader},
};

/// Numbers of `width` bits each, lowest bit first.
fn unpack(width: usize, bytes: &[u8]) -> Vec<u8> {
    let bit = |k: usize| bytes[k / 8] >> (k % 8) & 1;
    (0..8 * bytes.len() / width)
        .map(|i| (0..width).map(|k| bit(i * width + k) << k).sum())
        .collect()
}

fn pack(width: usize, numbers: &[u8]) -> Vec<u8> {
    let bits: Vec<u8> =
        numbers.iter().flat_map(|number| (0..width).map(move |k| number >> k & 1)).collect();
    bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |all, bit| 2 * all + bit)).collect()
}

fn evaluate(key: &AnyVerifyingKey, input: &[u8]) -> Vec<u8> {
    let Some(map) = key.quadratic_map() else {
        return key.small_field_map().unwrap().evaluate(Backend::PORTABLE, input).to_vec();
    };
    let value = map.evaluate(Backend::PORTABLE, &Bits::read(&pack(1, input), 0, input.len()));
    unpack(1, value.0.map(u64::to_le_bytes).as_flattened())[..map.shape().equations()].to_vec()
}

/// For maps of m equations in n variables over GF(2), GF(31) or GF(256).
fn verify(
    [q, n, m]: [usize; 3],
    keys: &[AnyVerifyingKey],
    name: &str,
    message: &[u8],
    signature: &[u8],
) -> bool {
    let (set, width, mut keys) = (keys[0].set(), (q - 1).ilog2() as usize + 1, keys.to_vec());
    keys.sort_by_key(|key| Sha3_256::digest(key.to_vec()));
    let fingerprints: Vec<u8> =
        keys.iter().flat_map(|key| Sha3_256::digest(key.to_vec())).collect();
    let ring =
        Sha3_256::digest([format!("mqsig ring\0{set}\0").as_bytes(), &fingerprints].concat());
    let mut hasher = set.hasher();
    hasher.update(message);
    let prefix = [format!("mqsig ring {name}\0").as_bytes(), &ring, &hasher.finalize()].concat();
    let hash = |tail: &[u8]| -> Vec<u8> {
        let mut bytes = vec![0; 4 * m];
        Shake256::default().chain(&prefix).chain(tail).finalize_xof().read(&mut bytes);
        let numbers = if q == 2 {
            unpack(1, &bytes)
        } else {
            bytes.iter().map(|byte| byte << (8 - width) >> (8 - width)).collect()
        };
        numbers.into_iter().filter(|&number| usize::from(number) < q).take(m).collect()
    };
    let add = |a: &[u8], b: Vec<u8>| -> Vec<u8> {
        a.iter().zip(b).map(|(a, b)| if q == 31 { (a + b) % 31 } else { a ^ b }).collect()
    };

    let elements = unpack(width, signature);
    let (start, inputs) = elements.split_at(if name == "chain" { m } else { 0 });
    let values = keys.iter().zip(inputs.chunks(n)).map(|(key, input)| evaluate(key, input));
    if name == "sum" {
        return values.fold(vec![0; m], |sum, value| add(&sum, value)) == hash(&[]);
    }
    let step = |c: Vec<u8>, (j, value): (u32, _)| {
        hash(&[&j.to_le_bytes(), &pack(width, &add(&c, value))[..]].concat())
    };
    (0..).zip(values).fold(start.to_vec(), step) == start
}

#[test]
fn signatures_pass_the_manual_s_verifier() {
    for (name, shape) in [
        ("redgemss128", [2, 192, 162]),
        ("rainbowq31n56", [31, 56, 40]),
        ("ringrainbow5", [256, 79, 43]),
    ] {
        let set = Set::find(name).unwrap();
        let keys = [1, 2, 3]
            .map(|byte| AnySigningKey::from_bytes(set, &vec![byte; set.seed_len()]).unwrap());
        let public = keys.each_ref().map(Keypair::verifying_key);
        for &construction in Construction::ALL {
            let ring =
                AnyRing::new(public.clone()).unwrap().with_construction(construction).unwrap();
            let signature = ring
                .signer(&keys[0])
                .unwrap()
                .try_sign_with_rng(&mut Replay::new(&[7; 32]), b"message")
                .unwrap();
            let accepts = |message: &[u8]| {
                verify(shape, &public, construction.name(), message, signature.as_ref())
            };
            assert!(accepts(b"message") && !accepts(b"another"), "{name} {construction}");
        }
    }
}
