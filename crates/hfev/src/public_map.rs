//! Key generation: the public coefficients as direct dot products.
//!
//! Row i of S is a point sᵢ = (xᵢ, wᵢ) of the central map. Before T, the constant is F(0), the
//! coefficient of (i, i) is F(sᵢ) + F(0), and that of (i, j) is the polar form
//! F(sᵢ + sⱼ) + F(sᵢ) + F(sⱼ) + F(0). The polar form is linear in sᵢ:
//!
//! ```text
//! Σₖ xᵢ^(2^k)·Mₖ(sⱼ) + Σᵤ wᵢᵤ·Gᵤ(sⱼ)
//! Mₖ(x, w) = Σ a[2^l + 2^k]·x^(2^l) over l ≠ k  +  Σᵤ βₖᵤ·wᵤ
//! Gᵤ(x, w) = Σₖ βₖᵤ·x^(2^k)                     +  Σ γᵤᵥ·wᵥ over v ≠ u
//! ```
//!
//! With M and G tabulated once for all j, the first sum is a matrix product, and there is no separate
//! change of variables. Its terms go in [`Pair`]s, whose excess is a part that depends on i alone
//! and a part that depends on j alone. A coefficient costs about ½·log₂ D products and one reduction.

use alloc::vec::Vec;

use gf2n::batch::{Pair, Run, Term, Workspace};
use mq::{BitMatrix, LinearMap, QuadraticMap, QuadraticMapBuilder};
use simd::{Backend, Buffer};

use crate::{
    SecretKey,
    central::{CentralMap, add_element},
};

/// The coefficients that wait for T at a time: few enough to stay in cache, and more than a row.
const STAGE: usize = 17 * LinearMap::BLOCK;

impl SecretKey<'_> {
    /// The public key.
    pub fn public_map(&self, backend: Backend) -> QuadraticMap {
        compose(self, backend)
    }
}

fn compose(key: &SecretKey<'_>, backend: Backend) -> QuadraticMap {
    let (central, parameters) = (&key.central, key.parameters());
    let points = &key.input.forward.first_rows(parameters.shape().variables());
    let (shape, words, count) = (parameters.shape(), parameters.field().words(), points.rows());
    let slots = (2 * parameters.powers() + 5) * Workspace::footprint(count)
        + Workspace::footprint(central.exponents.len());
    let space = &mut Workspace::with_capacity(parameters.field(), backend, slots);

    let coefficients = central.import(space);
    let powers = central.powers_at(space, points);
    let mut values = Buffer::zeroed(words * count);
    let at_points = central.evaluate(space, backend, coefficients, points, &powers);
    space.export(at_points, &mut values, count);
    let polar = Polar::new(central, space, backend, coefficients, points, &powers);
    let [row_excess, column_excess] = [&powers, &polar.by_power].map(|runs| excess(space, runs));

    let mix = LinearMap::new(backend, &key.output.forward, shape.equations());
    let mut builder = QuadraticMapBuilder::new(shape);
    let (mut stage, mut mixed) = (Buffer::zeroed(words * STAGE), Buffer::zeroed(words * STAGE));
    let constant = |word: usize| central.coefficients[word * central.exponents.len()];
    (0..words).for_each(|word| stage[word * STAGE] = constant(word));
    let mut staged = 1;
    let (mut terms, mut pairs) = (Vec::new(), Vec::new());
    for i in 0..count {
        let (later, len) = (i + 1, count - i - 1);
        let (scalars, odd_scalar) = powers.as_chunks();
        let (tables, odd_table) = polar.by_power.as_chunks();
        terms.clear();
        terms.extend(
            odd_scalar.iter().zip(odd_table).map(|(x, m)| Term::new(x.at(i), m.slice(later..), 0)),
        );
        pairs.clear();
        pairs.extend(scalars.iter().zip(tables).map(|([a, b], [x, y])| {
            Pair::with_excess([a.at(i), b.at(i)], [x.slice(later..), y.slice(later..)])
        }));
        space.export_sum(&terms, &pairs, len, &mut stage[staged + 1..], STAGE);
        let vinegar = [central.split(points.row(i)).1];
        for word in 0..words {
            let out = &mut stage[word * STAGE + staged..][..=len];
            let (own, start) = (word * count + i, word * count + later);
            out[0] = values[own] ^ constant(word);
            let (row, columns) = (row_excess[own], &column_excess[start..]);
            out[1..].iter_mut().zip(columns).for_each(|(out, column)| *out ^= row ^ column);
            polar.by_vinegar.add_product(backend, &vinegar, start, &mut out[1..]);
        }
        staged += 1 + len;
        if len == 0 || staged + len > STAGE {
            mix.apply(&stage, &mut mixed, STAGE, staged);
            builder.extend(&mixed, STAGE, staged);
            staged = 0;
        }
    }
    builder.finish()
}

/// The sum of the products of each two `runs`, as [`Workspace::export_sum`] leaves it in a result.
fn excess(space: &mut Workspace<'_>, runs: &[Run]) -> Buffer {
    let (mark, count) = (space.mark(), runs[0].len());
    let (sum, product) = (space.allocate(count), space.allocate(count));
    for &[a, b] in runs.as_chunks().0 {
        space.multiply(product, a, b);
        space.add(sum, product);
    }
    let mut words = Buffer::zeroed(space.field().words() * count);
    space.export_sum(&[Term::new(space.one(), sum, 0)], &[], count, &mut words, count);
    space.release(mark);
    words
}

/// The tables of the polar form at every point.
struct Polar {
    /// Mₖ, one run for each k, scaled for export.
    by_power: Vec<Run>,
    /// Gᵤ, one word-major row for each u.
    by_vinegar: BitMatrix,
}

impl Polar {
    fn new(
        central: &CentralMap<'_>,
        space: &mut Workspace<'_>,
        backend: Backend,
        coefficients: Run,
        points: &BitMatrix,
        powers: &[Run],
    ) -> Self {
        let (words, count, v) =
            (space.field().words(), points.rows(), central.parameters.vinegar());

        // The parts that are linear in w come from the vinegar matrix, with γ made alternating.
        let mut alternating = central.vinegar.clone();
        for (i, j) in (0..v).flat_map(|i| (0..v).map(move |j| (i, j))) {
            let mirrored = &central.vinegar.row(j)[(powers.len() + i) * words..][..words];
            add_element(&mut alternating.row_mut(i)[(powers.len() + j) * words..], 1, mirrored);
        }
        let mut linear = BitMatrix::zero(powers.len(), 64 * words * count);
        let mut by_vinegar = BitMatrix::zero(v, 64 * words * count);
        let mut image = Buffer::zeroed(alternating.row_words());
        for j in 0..count {
            image.fill(0);
            alternating.add_product(backend, &[central.split(points.row(j)).1], 0, &mut image);
            for (index, element) in image.chunks_exact(words).enumerate() {
                let table = match index.checked_sub(powers.len()) {
                    None => linear.row_mut(index),
                    Some(u) => by_vinegar.row_mut(u),
                };
                add_element(&mut table[j..], count, element);
            }
        }

        // The parts that are linear in x are sums of products.
        let by_power: Vec<Run> = powers.iter().map(|_| space.allocate(count)).collect();
        let (sum, betas) = (space.allocate(count), space.allocate(powers.len()));
        for (k, &table) in by_power.iter().enumerate() {
            let partners = (0..powers.len()).filter(|&l| l != k);
            space.sum_products(sum, &central.cofactor_terms(coefficients, powers, k, partners));
            space.import(table, linear.row(k), count);
            space.add(table, sum);
            space.scale_for_export(table);
        }
        let terms: Vec<Term> =
            powers.iter().enumerate().map(|(k, &x)| Term::new(betas.at(k), x, 0)).collect();
        let mut exported = Buffer::zeroed(words * count);
        for u in 0..v {
            for k in 0..powers.len() {
                space.set(betas.at(k), &central.vinegar.row(u)[k * words..][..words]);
            }
            space.sum_products(sum, &terms);
            space.export(sum, &mut exported, count);
            add_element(by_vinegar.row_mut(u), 1, &exported);
        }
        Self { by_power, by_vinegar }
    }
}
