//! Every form of a map gives the values of the plain definition.

use mqsig_kat::small;
use oil::{
    Backend, Field, Image, OilSpace, PublicKey, Shape, Stream, Vectors,
    kernels::{Entries, output},
    vartime::READ_AHEAD,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use simd::secret::Public;

/// Vinegar, oil and bytes of an entry. They lie around the edges of a register, a strip and a panel.
const SIZES: [[usize; 3]; 14] = [
    [1, 1, 1],
    [2, 3, 2],
    [9, 2, 7],
    [23, 5, 8],
    [24, 4, 16],
    [25, 6, 31],
    [49, 3, 32],
    [50, 13, 33],
    [16, 25, 64],
    [17, 1, 65],
    [65, 2, 47],
    [7, 66, 128],
    [5, 4, 129],
    [3, 2, 513],
];

struct Case {
    shape: Shape,
    space: OilSpace,
    /// The entry of each product xᵢ·xⱼ with i ≤ j, in the order of a full key.
    entries: Vec<([usize; 2], Vec<u8>)>,
    rng: StdRng,
}

fn cases() -> impl Iterator<Item = Case> {
    let shapes = [Field::Gf16, Field::Gf256].into_iter().flat_map(|field| {
        SIZES.map(|[v, o, len]| Shape::new(field, v, o, (len * field.per_byte()).min(1024)))
    });
    shapes.zip(0..).map(|(shape, seed)| {
        let (v, n, mut rng) = (shape.vinegar(), shape.variables(), StdRng::seed_from_u64(seed));
        let space = OilSpace::new(shape, rng.random(), &elements(shape, v * shape.oil(), &mut rng));
        let mut full = vec![0; shape.full_len()];
        space.write_public_key(Backend::PORTABLE, false, &mut full);
        let block = move |rows: std::ops::Range<usize>, first: usize, end: usize| {
            rows.flat_map(move |i| (first.max(i)..end).map(move |j| [i, j]))
        };
        let places = block(0..v, 0, v).chain(block(0..v, v, n)).chain(block(v..n, v, n));
        let entries = places.zip(full.chunks(shape.entry_len()).map(|entry| unpack(shape, entry)));
        Case { shape, space, entries: entries.collect(), rng }
    })
}

fn elements(shape: Shape, count: usize, rng: &mut StdRng) -> Vec<u8> {
    Vec::from_iter((0..count).map(|_| rng.random_range(0..shape.field().order()) as u8))
}

fn unpack(shape: Shape, packed: &[u8]) -> Vec<u8> {
    let mut elements = vec![0; packed.len() * shape.field().per_byte()];
    shape.field().unpack(packed, &mut elements);
    elements
}

impl Case {
    fn oracle(&self) -> small::Field {
        small::Field(self.shape.field().order())
    }

    /// xᵀ·P·y.
    fn value(&self, x: &[u8], y: &[u8]) -> Vec<u8> {
        let factor = |&([i, j], _): &([usize; 2], _)| self.oracle().multiply(x[i], y[j]);
        let rows = Vec::from_iter(self.entries.iter().map(|(_, entry)| entry.clone()));
        self.oracle().combine(&Vec::from_iter(self.entries.iter().map(factor)), &rows)
    }

    /// The compact and the full key, each as it is generated, decoded and prepared.
    fn keys(&self, backend: Backend) -> Vec<PublicKey> {
        let forms = |compact: bool| {
            let generated = self.space.public_key(backend, compact);
            let decoded = PublicKey::from_bytes(self.shape, compact, &generated.to_vec()).unwrap();
            let prepared = decoded.prepare(backend).unwrap_or_else(|| decoded.clone());
            assert!(prepared.to_vec() == decoded.to_vec(), "{:?} on {backend}", self.shape);
            assert!(generated.prepare(backend).unwrap().to_vec() == decoded.to_vec());
            [generated, decoded, prepared]
        };
        [forms(true), forms(false)].concat()
    }
}

#[test]
fn a_public_map_is_zero_on_its_oil_space() {
    for mut case in cases() {
        let oil = elements(case.shape, case.shape.oil(), &mut case.rng);
        let columns = Vec::from_iter(case.space.columns().map(<[u8]>::to_vec));
        let vector = [case.oracle().combine(&oil, &columns), oil].concat();
        assert_eq!(case.value(&vector, &vector), vec![0; case.shape.equations()]);
    }
}

#[test]
fn every_form_of_a_key_has_the_same_map() {
    for (index, mut case) in cases().enumerate() {
        let (shape, n, len) = (case.shape, case.shape.variables(), case.shape.entry_len());
        let count = [1, 2, 5, 7, 13, 27, 50][index % 7];
        let inputs = elements(shape, count * n, &mut case.rng);
        let expected = Vec::from_iter(inputs.chunks(n).flat_map(|x| case.value(x, x)));
        let full =
            case.oracle().pack(&Vec::from_iter(case.entries.iter().flat_map(|it| it.1.clone())));
        for backend in Backend::available() {
            // Any back end may read what another has prepared.
            for key in case
                .keys(backend)
                .into_iter()
                .chain(case.keys(Backend::detect()).pop())
                .chain([case.keys(Backend::PORTABLE).swap_remove(2)])
            {
                let (map, mut sums) = (key.map(), output(count * len));
                assert!(map.to_full(backend) == full, "{shape:?} on {backend}");
                assert_eq!(map.evaluate(backend, &inputs[..n]), expected[..shape.equations()]);
                map.add_values(backend, &inputs, &mut sums);
                assert_eq!(unpack(shape, &sums[..count * len]), expected, "{shape:?} on {backend}");
            }
        }
    }
}

#[test]
fn the_values_at_pairs_match_their_definition() {
    for (index, mut case) in cases().take(SIZES.len()).enumerate() {
        let (shape, n, counts) = (case.shape, case.shape.variables(), [1 + index, 15 - index]);
        let [left, right] = counts.map(|count| elements(shape, count * n, &mut case.rng));
        let pairs = right.chunks(n).flat_map(|x| left.chunks(n).map(move |y| (x, y)));
        let expected = Vec::from_iter(pairs.flat_map(|(x, y)| case.value(y, x)));
        for backend in Backend::available() {
            let [left, right] = [&left, &right].map(|vectors| {
                Vectors::new(shape, backend, Entries::row(vectors, n, vectors.len() / n))
            });
            for key in case.keys(backend) {
                let values = right.pair_values(&key.map().products(&left));
                let row = |i| &values.along(i, 0, counts[0]).bytes[..counts[0] * shape.entry_len()];
                let found = Vec::from_iter((0..counts[1]).flat_map(|i| unpack(shape, row(i))));
                assert!(found == expected, "{shape:?} on {backend}");
            }
        }
    }
}

#[test]
#[allow(clippy::disallowed_methods, reason = "these vectors are no secret")]
fn the_verifiers_kernels_match_their_definitions() {
    let backend = Backend::PORTABLE;
    for (index, mut case) in cases().filter(|case| case.shape.entry_len() <= 128).enumerate() {
        let (shape, n, len) = (case.shape, case.shape.variables(), case.shape.entry_len());
        let count = [16, 1, 2, 7, 10][index % 5];
        let vectors = elements(shape, count * n, &mut case.rng);
        let (packed, vectors) = (case.oracle().pack(&vectors), Vec::from_iter(vectors.chunks(n)));
        let stream =
            Stream::new(backend, &case.rng.random(), &case.rng.random(), n * len + READ_AHEAD);
        let mut linear = vec![0; n * len];
        stream.write(&mut linear);
        let linear = Vec::from_iter(linear.chunks(len).map(|entry| unpack(shape, entry)));

        let mut expected = Vec::new();
        for (i, j) in (0..count).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let mut terms = vec![case.value(vectors[i], vectors[j])];
            terms.extend((i != j).then(|| case.value(vectors[j], vectors[i])));
            terms.extend((j == 0).then(|| case.oracle().combine(vectors[i], &linear)));
            expected.push((i, j, case.oracle().combine(&vec![1; terms.len()], &terms)));
        }
        for key in case.keys(backend) {
            let (map, mut sum) = (key.map().vartime(backend, 1).unwrap(), vec![0; len]);
            map.add_value(backend, Public::declare(&packed), &mut sum);
            assert_eq!(unpack(shape, &sum), case.value(vectors[0], vectors[0]), "{shape:?}");
            if shape.field() == Field::Gf16 {
                let mut pairs = Vec::new();
                let take = &mut |i, j, entry: &[u8]| pairs.push((i, j, unpack(shape, entry)));
                map.for_each_pair(backend, Public::declare(&packed), count, Some(&stream), take);
                assert!(pairs == expected, "{shape:?}");
            }
        }
    }
}

#[test]
fn an_image_has_the_projections_of_the_values() {
    for mut case in cases() {
        let (shape, height) = (case.shape, Image::ENTRY_LEN * case.shape.field().per_byte());
        let columns =
            Vec::from_iter((0..shape.equations()).map(|_| elements(shape, height, &mut case.rng)));
        let input = elements(shape, shape.variables(), &mut case.rng);
        let value = case.value(&input, &input);
        let expected = case.oracle().combine(&value, &columns);
        for backend in Backend::available() {
            let image = Image::new(backend, &case.space, &case.oracle().pack(&columns.concat()));
            assert_eq!(image.map().evaluate(backend, &input), expected, "{shape:?} on {backend}");
            let mut projected = output(Image::ENTRY_LEN);
            image.add_projection(backend, &case.oracle().pack(&value), &mut projected);
            assert_eq!(unpack(shape, &projected[..Image::ENTRY_LEN]), expected);
        }
    }
}
