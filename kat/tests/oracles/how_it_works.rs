//! The numbers in `docs/how-it-works.md`. The key and the signature are mqsig's, and each step between
//! them is computed again here.

use mq::{BitMatrix, Bits};
use mqsig::{
    AnySigningKey, Backend, Set,
    hazmat::{self, HfevMaps},
    signature::{Keypair, Signer, Verifier},
};
use mqsig_kat::textbook::Field;
use sha3::{Digest, Sha3_256};

const PAGE: &str = include_str!("../../../docs/how-it-works.md");
const DEFINITION: &str = "hfev degree=5 n=7 delta=2 vinegar=2 iterations=2";
const SEED: &str = "000102030405060708090a0b0c0d0e0f";
const MESSAGE: &[u8] = b"hello";

/// The bits of a field element, of a value of the public map, and of its input.
const N: usize = 7;
const M: usize = 5;
const VARIABLES: usize = 9;

fn key() -> AnySigningKey {
    let set = Set::define("tiny", DEFINITION).unwrap();
    AnySigningKey::from_seed(&set, &hex::decode(SEED).unwrap()).unwrap()
}

/// Bit 0 comes first, as on the page.
fn show(value: u64, len: usize) -> String {
    (0..len).map(|i| if value >> i & 1 == 1 { '1' } else { '0' }).collect()
}

fn low(value: u64, len: usize) -> u64 {
    value % (1 << len)
}

fn times(vector: u64, matrix: &BitMatrix) -> u64 {
    (0..matrix.rows()).filter(|i| vector >> i & 1 == 1).fold(0, |sum, i| sum ^ matrix.row(i)[0])
}

/// The coefficients of X⁰ to X⁵ in F, once the vinegar is fixed.
fn with_vinegar(maps: &HfevMaps<'_>, vinegar: u64) -> Vec<u64> {
    let mut coefficients = Vec::from_iter((0..=5).map(|e| maps.coefficient(e).0[0]));
    let ones = || (0..2).filter(move |i| vinegar >> i & 1 == 1);
    for i in ones() {
        (0..3).for_each(|k| coefficients[1 << k] ^= maps.vinegar_linear(k, i).0[0]);
        ones()
            .filter(|&j| i <= j)
            .for_each(|j| coefficients[0] ^= maps.vinegar_quadratic(i, j).0[0]);
    }
    coefficients
}

/// Every X with F(X, `vinegar`) = `value`.
fn roots(maps: &HfevMaps<'_>, vinegar: u64, value: u64) -> Vec<u64> {
    let (field, coefficients) = (Field { n: N, taps: vec![0, 1] }, with_vinegar(maps, vinegar));
    let horner = |x: u64| {
        let step = |sum: u64, c| u64::try_from(field.multiply(&sum.into(), &x.into())).unwrap() ^ c;
        coefficients.iter().rev().fold(0, step)
    };
    (0..1 << N).filter(|&x| horner(x) == value).collect()
}

#[track_caller]
fn assert_on_page(blocks: &[String]) {
    let page = PAGE.replace("\r\n", "\n");
    let missing = Vec::from_iter(blocks.iter().filter(|block| !page.contains(*block)).cloned());
    assert!(missing.is_empty(), "the page must have:\n\n{}", missing.join("\n\n"));
}

#[test]
fn the_keys() {
    let key = key();
    let (maps, public) = (hazmat::hfev_maps(&key).unwrap(), key.verifying_key());
    assert_eq!(maps.parameters().field().taps(), [0, 1]);

    let element = |bits: Bits| show(bits.0[0], N);
    let row = |power: &str, e: usize| {
        let mut cells = vec![element(maps.coefficient(e))];
        cells.extend((0..2).filter_map(|i| match e {
            0 => Some(element(maps.vinegar_quadratic(i, i))),
            1 | 2 | 4 => Some(element(maps.vinegar_linear(e.ilog2() as usize, i))),
            _ => None,
        }));
        cells.extend((e == 0).then(|| element(maps.vinegar_quadratic(0, 1))));
        format!("{power:<6}{}\n", cells.join("  "))
    };
    let powers = ["1", "X", "X^2", "X^3", "X^4", "X^5"].into_iter().enumerate().rev();
    let central = String::from_iter(powers.map(|(e, power)| row(power, e)));

    let matrices = String::from_iter((0..VARIABLES).map(|i| {
        let t = if i < N { format!("    {}", show(maps.t().row(i)[0], N)) } else { String::new() };
        format!("{}{t}\n", show(maps.s().row(i)[0], VARIABLES))
    }));

    let map = public.quadratic_map().unwrap();
    let pairs = (0..VARIABLES).flat_map(|i| (i + 1..VARIABLES).map(move |j| (i, j)));
    let monomials = pairs.chain((0..VARIABLES).map(|i| (i, i)));
    let present = monomials.filter(|&(i, j)| map.coefficient(i, j).0[0] & 1 == 1);
    let mut terms = Vec::from_iter(
        present.map(|(i, j)| if i == j { format!("x{i}") } else { format!("x{i}x{j}") }),
    );
    terms.extend((map.constant().0[0] & 1 == 1).then(|| "1".to_owned()));
    let lines = Vec::from_iter(terms.chunks(12).map(|terms| terms.join(" + ")));
    let first_polynomial = format!("p0 = {}\n", lines.join("\n   + "));

    let size = format!("is {} bytes", public.to_vec().len());
    assert_on_page(&[SEED.into(), central, matrices, first_polynomial, size]);
}

#[test]
fn the_signature() {
    let key = key();
    let (maps, public) = (hazmat::hfev_maps(&key).unwrap(), key.verifying_key());
    let signature = key.sign(MESSAGE);
    public.verify(MESSAGE, &signature).unwrap();
    let bits = u64::from(u16::from_le_bytes(signature.as_ref().try_into().unwrap()));
    let evaluate = |input: u64| {
        let input = Bits::read(&input.to_le_bytes(), 0, VARIABLES);
        public.quadratic_map().unwrap().evaluate(Backend::detect(), &input).0[0]
    };
    let first_hash = Sha3_256::digest(MESSAGE);
    let hashes = [first_hash, Sha3_256::digest(first_hash)].map(|hash| low(hash[0].into(), M));

    // The verifier's way, from the last iteration to the first.
    let second = low(bits, VARIABLES);
    let first = (evaluate(second) ^ hashes[1]) | (bits >> VARIABLES) << M;
    assert_eq!(evaluate(first), hashes[0]);

    // What the signer must have done to get each preimage.
    let image_of = |value: u64| (0..1 << N).find(|&u| times(u, maps.t()) == value).unwrap();
    let steps = |hash: u64, head: u64, preimage: u64| {
        let (target, inner) = (hash ^ head, times(preimage, maps.s()));
        let (root, vinegar) = (low(inner, N), inner >> N);
        let images = (0..4).map(|dropped| (dropped, image_of(target | dropped << M)));
        let mut fitting = images.filter(|&(_, image)| roots(&maps, vinegar, image).contains(&root));
        let (dropped, image) = fitting.next().expect("the trapdoor leads to the target");
        let all = Vec::from_iter(roots(&maps, vinegar, image).iter().map(|&x| show(x, N)));
        [
            ("Hash bits", show(hash, M)),
            ("Target: those, plus the last head", show(target, M)),
            ("1. Guess the dropped bits", show(dropped, 2)),
            ("2. Undo T, to get U", show(image, N)),
            ("3. Guess the vinegar w", show(vinegar, 2)),
            ("4. Roots of F(X, w) = U", all.join(", ")),
            ("5. Take one, and append w", show(inner, VARIABLES)),
            ("6. Undo S, to get the preimage", show(preimage, VARIABLES)),
            ("Its head and its tail", format!("{}, {}", show(preimage, M), show(preimage >> M, 4))),
        ]
    };
    let rows = steps(hashes[0], 0, first).into_iter().zip(steps(hashes[1], low(first, M), second));
    let table =
        String::from_iter(rows.map(|((step, a), (_, b))| format!("| {step} | {a} | {b} |\n")));

    let guesses = (0..16).map(|guess| (guess >> 2, image_of(hashes[0] | low(guess, 2) << M)));
    let failures = guesses.filter(|&(vinegar, u)| roots(&maps, vinegar, u).is_empty()).count();
    let parts = [show(bits, M), show(bits >> M, 4), show(bits >> VARIABLES, 4)].join(" ");
    let check = |input: u64, hash: u64| {
        let (head, tail, value) = (show(input, M), show(input >> M, 4), evaluate(input));
        let sum = show(value ^ hash, M);
        format!(
            "P({head} {tail}) + {} = {} + {} = {sum}\n",
            show(hash, M),
            show(value, M),
            show(hash, M)
        )
    };
    assert_on_page(&[
        table,
        format!("{failures} of the 16 possible guesses"),
        format!("`{parts}`"),
        format!("`{signature:x}`"),
        check(second, hashes[1]) + &check(first, hashes[0]),
    ]);
}
