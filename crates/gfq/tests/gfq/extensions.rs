//! Every extension on every back end, against the schoolbook.

use gfq::{
    Backend, Engine, Field,
    extension::{Extension, LANES, MAX_DEGREE, Row, SquareRoots, Storage, modulus},
};
use mqsig_kat::small::{self, Stream};

fn plain_fields() -> impl Iterator<Item = (Field, small::Extension)> {
    let sizes = [Field::Gf31, Field::Gf256].map(|base| (1..=MAX_DEGREE).map(move |l| (base, l)));
    sizes.into_iter().flatten().map(|(base, degree)| {
        let tail = modulus(base, degree).unwrap();
        (base, small::Extension { base: small::Field(base.order()), degree, tail })
    })
}

fn fields() -> impl Iterator<Item = (Extension, small::Extension, Stream)> {
    plain_fields().flat_map(|(base, plain)| {
        Backend::available().map(move |backend| {
            let field = Extension::new(Engine::new(base, backend), plain.degree).unwrap();
            (field, plain.clone(), Stream::new(plain.base, &[&[plain.degree as u8]]))
        })
    })
}

fn elements(row: &Row<impl Storage>) -> Vec<Vec<u8>> {
    (0..row.len()).map(|i| row.at(i).coefficients().collect()).collect()
}

/// Berlekamp's test. The Frobenius map is a bijection only if the modulus has no repeated factor. In
/// that case, the subspace that it fixes has one dimension for each irreducible factor.
#[test]
fn every_modulus_is_irreducible() {
    for (_, plain) in plain_fields() {
        let basis = plain.multiples(&plain.constant(1));
        let images: Vec<_> = basis.iter().map(|x| plain.power(x, plain.base.0)).collect();
        let moved: Vec<_> = images.iter().zip(&basis).map(|(a, b)| plain.subtract(a, b)).collect();
        let ranks = [images, moved].map(|rows| plain.base.rank(&rows));
        assert_eq!(ranks, [plain.degree, plain.degree - 1], "{plain:?}");
    }
}

#[test]
fn arithmetic_matches_the_schoolbook() {
    for (field, plain, mut stream) in fields() {
        let (degree, top) = (plain.degree, (plain.base.0 - 1) as u8);
        // The second case is the worst for GF(31)'s accumulators.
        for (len, count, extreme) in [(1 + degree % 11, 3, false), (3, 40, true)] {
            let mut row = |len: usize| {
                field.row(&if extreme {
                    vec![top; len * degree]
                } else {
                    stream.vector(len * degree)
                })
            };
            let (factors, rows) = (row(count), Vec::from_iter((0..count).map(|_| row(len))));
            let entry = |i: usize| {
                let terms = elements(&factors).into_iter().zip(&rows);
                let products =
                    terms.map(|(factor, row)| plain.multiply(&factor, &elements(row)[i]));
                products.reduce(|a, b| plain.add(&a, &b)).unwrap()
            };
            let expected = Vec::from_iter((0..len).map(entry));
            assert_eq!(elements(&field.combine(&factors, &rows)), expected, "{plain:?}");
        }

        let [a, b] = [(); 2].map(|()| field.row(&stream.vector(LANES * degree)));
        let products =
            elements(&a).into_iter().zip(elements(&b)).map(|(a, b)| plain.multiply(&a, &b));
        assert_eq!(elements(&field.multiply(&a, &b)), Vec::from_iter(products), "{plain:?}");

        let (x, count) = (elements(&a).remove(0), degree * 2 / 3);
        let conjugate = (0..count).fold(x.clone(), |x, _| plain.power(&x, plain.base.0));
        assert_eq!(elements(&field.frobenius(&a, count))[0], conjugate, "{plain:?}");
        let product = plain.multiply(&x, &field.invert(&field.row(&x)).to_elements());
        assert_eq!(product, plain.constant(u8::from(x != plain.constant(0))), "{plain:?}");
    }
}

#[test]
fn a_workspace_of_any_size_matches_the_schoolbook() {
    for (field, plain, mut stream) in fields() {
        // No room, too few slots, slots that are too short, and enough.
        for (count, longest) in [(0, 0), (2, 20), (8, 4), (8, 20)] {
            field.with_workspace(count, longest, |work| {
                for len in [20, 3, 1] {
                    let factor = stream.vector(plain.degree);
                    let row = work.row(&stream.vector(len * plain.degree));
                    let product = work.sum([work.row(&factor).at(0) * &row]);
                    // Its last element lies past the end, and is zero.
                    let part = work.part(&product, len / 2..len + 1).into_owned();
                    let expected = elements(&row).split_off(len / 2).into_iter();
                    let expected = expected.map(|x| plain.multiply(&factor, &x));
                    let expected = Vec::from_iter(expected.chain([plain.constant(0)]));
                    assert_eq!(elements(&part), expected, "{plain:?}");
                }
            });
        }
    }
}

#[test]
fn rows_and_fields_can_be_shared_between_threads() {
    let field = Extension::new(Engine::new(Field::Gf31, Backend::detect()), 2).unwrap();
    let (a, b) = (field.row(&[1, 1]), field.row(&[2, 1]));
    let term = a.at(0) * &b;
    let product = std::thread::scope(|scope| scope.spawn(|| field.sum([term])).join().unwrap());
    assert_eq!(*product.to_elements(), [5, 3]);
}

#[test]
fn exactly_the_squares_have_roots() {
    for (field, plain, mut stream) in fields().filter(|(field, ..)| field.base() == Field::Gf31) {
        let x = field.row(&stream.vector(LANES * plain.degree));
        let roots = SquareRoots::new(&field).inverse(&field, &x);
        for (x, root) in elements(&x).iter().zip(elements(&roots)).take(4) {
            let is_root = plain.multiply(x, &plain.multiply(&root, &root)) == plain.constant(1);
            assert_eq!(is_root, plain.is_square(x) && *x != plain.constant(0), "{plain:?}");
        }
    }
}

#[test]
fn a_power_undoes_squaring_over_gf256() {
    for (field, plain, mut stream) in fields().filter(|(field, ..)| field.base() == Field::Gf256) {
        let x = stream.vector(plain.degree);
        let square = field.row(&plain.multiply(&x, &x));
        let root = field.frobenius(&field.power(&square, 128), plain.degree - 1);
        assert_eq!(elements(&root), [x], "{plain:?}");
    }
}

#[test]
fn sizes_without_a_modulus_are_refused() {
    let new = |base, degree| Extension::new(Engine::new(base, Backend::detect()), degree);
    for base in [Field::Gf31, Field::Gf256] {
        assert!(new(base, 0).is_none() && new(base, MAX_DEGREE + 1).is_none());
    }
    assert!(new(Field::Gf16, 2).is_none());
}

fn check_roots<const ORDER: usize, const DEGREE: usize>() {
    let base = Field::from_order(ORDER).unwrap();
    let tail = modulus(base, DEGREE).unwrap();
    let plain = small::Extension { base: small::Field(ORDER), degree: DEGREE, tail };
    let mut stream = Stream::new(plain.base, &[b"roots"]);
    for backend in Backend::available() {
        let field = Extension::new(Engine::new(base, backend), DEGREE).unwrap();
        for case in 0..100 {
            let mut lower = vec![[0; DEGREE]; 1 + case % 16];
            // Zeros at the start make a repeated root.
            lower[(case % 5 / 2).min(case % 16)..]
                .fill_with(|| [(); DEGREE].map(|()| stream.any()));
            let value = |x: &[u8]| {
                let step = |sum: Vec<u8>, c: &[u8; DEGREE]| plain.add(&plain.multiply(&sum, x), c);
                lower.iter().rev().fold(plain.constant(1), step)
            };
            let expected = Vec::from_iter(plain.all(1).filter(|x| value(x) == [0; DEGREE]));
            let mut random = |elements: &mut [u8]| elements.fill_with(|| stream.any());
            let (one, row) = (field.constant(1, 1), field.row(lower.as_flattened()));
            let roots = field.roots(field.sum([-(one.at(0) * &row)]), &mut random).unwrap();
            let mut roots = Vec::from_iter(roots.iter().flat_map(elements));
            roots.sort();
            assert_eq!(expected, roots, "{lower:?}");
        }
    }
}

#[test]
fn roots_are_those_that_brute_force_finds() {
    check_roots::<31, 1>();
    check_roots::<31, 2>();
    check_roots::<256, 1>();
}
