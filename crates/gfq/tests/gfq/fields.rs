//! Each field on each back end, against the textbook.

use gfq::{Arithmetic, Backend, DecodeError, Elements, Engine, Field, FieldKernel, MAX_WIDTH};
use mqsig_kat::small;
use simd::Vector;

const FIELDS: [Field; 3] = [Field::Gf16, Field::Gf31, Field::Gf256];

fn numbers(field: Field) -> impl Iterator<Item = u8> + Clone {
    (0..field.order()).map(|number| number as u8)
}

#[test]
fn every_pair_of_elements() {
    for (field, backend) in
        FIELDS.into_iter().flat_map(|f| Backend::available().map(move |b| (f, b)))
    {
        let (engine, plain) = (Engine::new(field, backend), small::Field(field.order()));
        let each = |f: &dyn Fn(u8) -> u8| {
            Elements::new(&Vec::from_iter(numbers(field).map(|a| field.element(f(a)))))
        };
        let all = each(&|a| a);
        assert!(all.iter().map(|&element| field.number(element)).eq(numbers(field)));
        assert_eq!(engine.invert(&all), each(&|a| plain.divide(1, a)));
        for b in numbers(field) {
            let (same, mut sums) = (each(&|_| b), all);
            field.add_to(&mut sums, &same);
            assert_eq!([sums, engine.add(&all, &same)], [each(&|a| plain.add(a, b)); 2]);
            assert_eq!(engine.subtract(&all, &same), each(&|a| plain.subtract(a, b)));
            assert_eq!(engine.multiply(&all, &same), each(&|a| plain.multiply(a, b)));
        }
    }
}

/// Every sum up to the largest that `CAPACITY` allows, in every lane.
struct EverySum;

impl FieldKernel for EverySum {
    type Output = ();

    fn run<A: Arithmetic>(self, field: A) {
        let splat = |byte: u8| field.load(&[byte; MAX_WIDTH]);
        let check = |vector: A::Vector, total: usize| {
            let mut bytes = vec![0; A::WIDTH];
            vector.store_bytes(&mut bytes);
            assert_eq!(bytes, vec![(total % 31) as u8; A::WIDTH], "{total}");
        };
        assert!(30 + (A::CAPACITY + 1) * 2 * 30 * 31 > 65_535, "the bound is not tight");
        for (start, a, b) in (0..31 * 31 * 31).map(|i| (i % 31, i / 31 % 31, i / 961)) {
            let (rows, factors) = ([splat(a as u8), splat(b as u8)], [31, 31]);
            check(field.mix(rows, &field.factors([start as u8 + 1, 31])), a * (start + 1));
            let mut sums = [field.start(splat(start as u8)); 2];
            let mut pair = rows;
            for _ in 0..A::CAPACITY {
                sums[0] = field.add_scaled(sums[0], pair, &field.factors(factors));
                sums[1] = field.add_multiplied(sums[1], pair, factors.map(splat));
                pair = [splat(30); 2];
                sums.iter().for_each(|&sum| check(field.reduce(sum), start));
            }
        }
    }
}

#[test]
fn gf31_sums_hold_their_worst_case() {
    Backend::available().for_each(|backend| Engine::new(Field::Gf31, backend).run(EverySum));
}

#[test]
fn packing_has_one_encoding() {
    for (field, len) in FIELDS.into_iter().flat_map(|field| (1..40).map(move |len| (field, len))) {
        let plain = small::Field(field.order());
        let numbers = small::Stream::new(plain, &[&[len as u8]]).vector(len);
        let elements = Vec::from_iter(numbers.iter().map(|&number| field.element(number)));
        let (mut bytes, mut read) = (vec![0; field.packed_len(len)], vec![0; len]);
        field.pack(&elements, &mut bytes);
        assert_eq!(bytes, plain.pack(&numbers));
        assert_eq!((field.unpack(&bytes, &mut read), &read), (Ok(()), &elements));
        assert_eq!(field.unpack(&bytes[1..], &mut read), Err(DecodeError::Length));
        for bit in len * field.bits()..8 * bytes.len() {
            let mut padded = bytes.clone();
            padded[bit / 8] |= 1 << (bit % 8);
            assert_eq!(field.unpack(&padded, &mut read), Err(DecodeError::Padding));
        }
        for place in (0..len).filter(|_| field == Field::Gf31) {
            let mut numbers = numbers.clone();
            numbers[place] = 31;
            assert_eq!(field.unpack(&plain.pack(&numbers), &mut read), Err(DecodeError::Range));
        }
    }
}

#[test]
fn sampling_favours_no_element() {
    for (field, least) in FIELDS.into_iter().flat_map(|field| [(field, 0), (field, 1)]) {
        let mut bytes = Vec::from_iter(0..=255);
        let count = field.sample(least, &mut bytes);
        for number in numbers(field) {
            let hits = bytes[..count].iter().filter(|&&e| e == field.element(number)).count();
            assert_eq!(hits, if number < least { 0 } else { 256 >> field.bits() });
        }
    }
}
