//! Every operation of every back end against its definition.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use simd::{Backend, BackendError, Buffer, Kernel, Simd, Vector, secret};

fn carryless(a: u64, b: u64) -> u128 {
    (0..64).filter(|i| b >> i & 1 == 1).fold(0, |sum, i| sum ^ u128::from(a) << i)
}

fn lanes<S: Simd>(vector: S::Vector) -> Vec<u64> {
    let mut words = vec![0; S::LANES];
    vector.store(&mut words);
    words
}

fn wide_lanes<S: Simd>([low, high]: [S::Vector; 2]) -> Vec<u128> {
    let pairs = lanes::<S>(low).into_iter().zip(lanes::<S>(high));
    pairs.map(|(low, high)| u128::from(high) << 64 | u128::from(low)).collect()
}

struct Check([u64; 8], [u64; 8]);

impl Kernel for Check {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let Self(a, b) = self;
        let (x, y) = (simd.load(&a), simd.load(&b));
        let each =
            |f: &dyn Fn(u64, u64) -> u64| Vec::from_iter((0..S::LANES).map(|i| f(a[i], b[i])));
        let wide =
            |f: &dyn Fn(u64, u64) -> u128| Vec::from_iter((0..S::LANES).map(|i| f(a[i], b[i])));
        let (count, counts) = (b[0] as u32 % 64, y & simd.splat(63));

        assert_eq!(lanes::<S>(x ^ y), each(&|a, b| a ^ b));
        assert_eq!(lanes::<S>(x << count), each(&|a, _| a << count));
        assert_eq!(lanes::<S>(x >> count), each(&|a, _| a >> count));
        assert_eq!(lanes::<S>(x.shl_each(counts)), each(&|a, b| a << (b % 64)));
        assert_eq!(lanes::<S>(x.shr_each(counts)), each(&|a, b| a >> (b % 64)));
        assert_eq!(
            lanes::<S>(simd.load_bytes(a.map(u64::to_le_bytes).as_flattened())),
            a[..S::LANES]
        );

        assert_eq!(simd.multiply_words(a[0], b[0]), carryless(a[0], b[0]));
        assert_eq!(wide_lanes::<S>(simd.multiply(x, y)), wide(&carryless));
        assert_eq!(wide_lanes::<S>(simd.square(x)), wide(&|a, _| carryless(a, a)));
        let sums = simd.add_products(simd.add_products(simd.no_products(), &a, b[7]), &b, a[7]);
        let expected = wide(&|x, y| carryless(x, b[7]) ^ carryless(y, a[7]));
        assert_eq!(wide_lanes::<S>(simd.split_products(sums)), expected);
        assert_eq!(wide_lanes::<S>(simd.split_products(simd.first_product(sums)))[0], expected[0]);
        let sums = simd.add_offset_products(sums, [&a, &b], [b[7], a[7]]);
        assert_eq!(
            wide_lanes::<S>(simd.split_products(sums)),
            wide(&|x, y| carryless(x, y)
                ^ carryless(a[7], b[7])
                ^ carryless(x, b[7] ^ a[7])
                ^ carryless(y, b[7] ^ a[7]))
        );

        let mut bytes = [0; 64];
        x.store_bytes(&mut bytes);
        assert_eq!(lanes::<S>(simd.load_bytes(&bytes)), a[..S::LANES]);

        let each_byte = |f: fn(u8, u8) -> u8| {
            let byte = |a: u64, b: u64, i: usize| f(a.to_le_bytes()[i], b.to_le_bytes()[i]);
            each(&|a, b| u64::from_le_bytes(std::array::from_fn(|i| byte(a, b, i))))
        };
        assert_eq!(lanes::<S>(simd.add_bytes(x, y)), each_byte(u8::wrapping_add));
        assert_eq!(lanes::<S>(simd.min_bytes(x, y)), each_byte(u8::min));
        let inverse = simd.invert_bytes(x);
        assert_eq!(lanes::<S>(simd.multiply_bytes(x, inverse)), each_byte(|a, _| a.min(1)));
        assert_eq!(lanes::<S>(simd.invert_bytes(inverse)), a[..S::LANES]);

        let mut tables = vec![0; S::LANES * S::BYTE_MAP_WORDS];
        let (mut sums, mut expected) = ([simd.splat(0); 2], simd.splat(0));
        for (scalar, bytes) in [(a[7] as u8, x), (b[7] as u8, y)] {
            let (factor, powers) = (simd.multiplier(scalar), simd.splat(0x8040_2010_0804_0201));
            simd.byte_maps(simd.scale_bytes(powers, &factor), &mut tables);
            sums = simd.add_unreduced(sums, &tables, bytes);
            expected ^= simd.multiply_bytes(bytes, simd.load_bytes(&[scalar; 64]));
        }
        assert_eq!(lanes::<S>(simd.reduce(sums)), lanes::<S>(expected));

        let swapped = simd.swap_nibbles([x, y]);
        assert_eq!(lanes::<S>(swapped[0]), each_byte(|a, b| a & 15 | b << 4));
        assert_eq!(lanes::<S>(swapped[1]), each_byte(|a, b| a >> 4 | b & 0xf0));

        simd.byte_maps(y, &mut tables);
        for (table, images) in tables.chunks(S::BYTE_MAP_WORDS).zip(b.map(u64::to_le_bytes)) {
            let map = |byte: u8| (0..8).fold(0, |sum, i| sum ^ ((byte >> i & 1) * images[i]));
            let mapped = simd.map_bytes(table, &simd.prepare_bytes(x));
            assert_eq!(lanes::<S>(simd.map_bytes_once(table, x)), lanes::<S>(mapped));
            assert_eq!(
                lanes::<S>(mapped),
                each(&|a, _| u64::from_le_bytes(a.to_le_bytes().map(map)))
            );
        }
    }
}

#[test]
fn operations_match_their_definitions() {
    let mut rng = StdRng::seed_from_u64(1);
    for backend in Backend::available() {
        // All ones is the worst case for the carries of the portable multiplier.
        backend.run(Check([!0; 8], [!0; 8]));
        for _ in 0..500 {
            backend.run(Check(rng.random(), rng.random()));
        }
    }
}

#[test]
fn masks_agree_with_comparisons() {
    (0..=255).for_each(|byte| assert_eq!(secret::nonzero_mask(byte), !0 * u64::from(byte > 0)));
    let edges = [0, 1, 2, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, !1, !0];
    for a in edges {
        assert_eq!(secret::zero_mask(a), if a == 0 { !0 } else { 0 });
        for b in edges {
            assert_eq!(secret::less_mask(a, b), if a < b { !0 } else { 0 });
        }
    }
}

#[test]
fn only_available_back_ends_parse() {
    for name in Backend::NAMES {
        let found = Backend::available().find(|backend| backend.name() == *name);
        assert_eq!(name.parse(), found.ok_or(BackendError::Unavailable(name)));
    }
    assert_eq!("sse".parse::<Backend>(), Err(BackendError::Unknown("sse".into())));
}

#[test]
fn buffers_start_on_a_cache_line() {
    for len in 0..40 {
        let buffer = <Buffer>::zeroed(len).clone();
        assert_eq!((buffer.len(), buffer.as_ptr().addr() % 64), (len, 0));
        let buffer = Buffer::<u8>::zeroed(len).clone();
        assert_eq!((buffer.len(), buffer.as_ptr().addr() % 64), (len, 0));
    }
}
