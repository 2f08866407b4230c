//! Each back end's field kernels against the textbook, in every field.

#![no_main]

use std::sync::OnceLock;

use gf2n::{
    Field,
    batch::{Term, Workspace},
};
use libfuzzer_sys::fuzz_target;
use mqsig_fuzz::{on_every_backend, one_in, stretch};
use mqsig_kat::textbook;

static FIELDS: [OnceLock<Field>; 577] = [const { OnceLock::new() }; _];

fuzz_target!(|input: (u16, u8, u8, u8, &[u8])| {
    let (degree, len, checked, fill, bytes) = input;
    let (n, len) = (2 + usize::from(degree) % 575, 2 + usize::from(len) % 12);
    let field = FIELDS[n].get_or_init(|| Field::standard(n).unwrap());
    let bytes = stretch(bytes, fill, len * n.div_ceil(8));
    let a: Vec<_> = bytes.chunks(n.div_ceil(8)).map(|bytes| textbook::first(n, bytes)).collect();

    // The squares of the coefficients of (a₀ + a₁X)·a, and at times the inverse of a₀ before them.
    let inverts = one_in(16, input);
    let results = on_every_backend(|backend| {
        let mut space = Workspace::new(field, backend);
        let (source, out) = (space.allocate(len), space.allocate(len));
        a.iter().enumerate().for_each(|(i, a)| space.set(source.at(i), &a.to_u64_digits()));
        space.sum_products(out, &[0, 1].map(|i| Term::new(source.at(i), source, i)));
        space.frobenius(out, out, 1);
        if inverts {
            space.invert(out.at(0), source.at(0));
        }
        let get = |i: usize| {
            textbook::first(n, space.get(out.at(i)).map(u64::to_le_bytes).as_flattened())
        };
        Vec::from_iter((0..len).map(get))
    });

    // The textbook is slow, so it checks one coefficient.
    let plain = textbook::Field { n, taps: field.taps().to_vec() };
    let i = 1 + usize::from(checked) % (len - 1);
    let coefficient = plain.multiply(&a[0], &a[i]) ^ plain.multiply(&a[1], &a[i - 1]);
    assert_eq!(results[i], plain.multiply(&coefficient, &coefficient));
    if inverts {
        assert_eq!(plain.multiply(&results[0], &a[0]), u8::from(a[0].bits() > 0).into());
    }
});
