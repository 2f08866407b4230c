//! Each back end's field kernels against the textbook, in every field.

#![no_main]

use gf2n::{
    Backend, Field,
    batch::{Term, Workspace},
};
use libfuzzer_sys::fuzz_target;
use mqsig_fuzz::stretch;
use mqsig_kat::textbook;

fuzz_target!(|input: (u16, u8, u8, &[u8])| {
    let (degree, len, fill, bytes) = input;
    let (n, len) = (2 + usize::from(degree) % 575, 2 + usize::from(len) % 12);
    let field = Field::standard(n).unwrap();
    let plain = textbook::Field { n, taps: field.taps().to_vec() };
    let bytes = stretch(bytes, fill, len * n.div_ceil(8));
    let a: Vec<_> = bytes.chunks(n.div_ceil(8)).map(|bytes| textbook::first(n, bytes)).collect();

    // The squares of the coefficients of (a₀ + a₁X)·a, and the inverse of a₀.
    let coefficient = |i: usize| plain.multiply(&a[0], &a[i]) ^ plain.multiply(&a[1], &a[i - 1]);
    let expected: Vec<_> = (1..len).map(|i| plain.power(&coefficient(i), 2)).collect();
    for backend in Backend::available() {
        let mut space = Workspace::new(&field, backend);
        let (source, out) = (space.allocate(len), space.allocate(len));
        a.iter().enumerate().for_each(|(i, a)| space.set(source.at(i), &a.to_u64_digits()));
        space.sum_products(out, &[0, 1].map(|i| Term::new(source.at(i), source, i)));
        space.frobenius(out, out, 1);
        space.invert(out.at(0), source.at(0));
        let mut get = |i: usize| {
            textbook::first(n, space.get(out.at(i)).map(u64::to_le_bytes).as_flattened())
        };
        assert_eq!((1..len).map(&mut get).collect::<Vec<_>>(), expected);
        assert_eq!(plain.multiply(&get(0), &a[0]), u8::from(a[0].bits() > 0).into());
    }
});
