//! The signer's linear system, once the vinegar V is fixed.
//!
//! Put U = V + O·X into a term, and write Q and Q′ for q(S) and q′(S). The part of degree two in X is zero. What is left
//! is the term's value at V, and
//!
//! ```text
//! A·Xᵀ·Hᵀ + K·X·B,    where H = Bᵀ·Vᵀ·Q′·Pⱼᵀ·O·Q and K = A·Vᵀ·Q·Pⱼ·O·Q′
//! ```
//!
//! So element (p, s) of a sum has this coefficient for the unknown X\[x, c\]. The sum runs over its terms.
//!
//! ```text
//! Σ A[p, c]·H[s, x] + B[c, s]·K[p, x]
//! ```
//!
//! A key keeps the *slopes* Pⱼ·O·Sᵇ and Pⱼᵀ·O·Sᵃ beside each Pⱼ, so one product with V gives all that H and K are mixed
//! from. Each half of the coefficients is then a product too, over the terms.

use alloc::vec::Vec;

use oil::kernels::{Entries, Layout, Rows, output, transpose};
use simd::{Backend, Buffer, Kernel, Simd};

use crate::{
    Parameters, elements,
    products::{Columns, Prepared, Side, padded_len, part},
    public_matrices::PublicMatrices,
    registers::Registers,
    small::Small,
    terms::{AddTerms, Sums, Term},
    trapdoor::Trapdoor,
};

/// The tiles of eight columns that O has.
fn tiles(parameters: &Parameters) -> usize {
    parameters.oil_height().div_ceil(8)
}

/// Where the two slopes start in the row of one matrix, and where that row ends.
fn places(parameters: &Parameters) -> [usize; 3] {
    let slope_len = padded_len(8 * tiles(parameters) * parameters.block());
    [0, 1, 2].map(|slopes| padded_len(parameters.vinegar_height()) + slopes * slope_len)
}

/// What a key keeps for building systems.
pub struct Matrices {
    /// The vinegar rows of each public matrix, with its two slopes in place of its oil columns.
    slopes: Prepared,
    /// For each sum, matrices with a row for each term. That row lists the term's A in one, and its B in the other.
    factors: Vec<[Columns; 2]>,
}

impl Matrices {
    pub fn new(
        backend: Backend,
        trapdoor: &Trapdoor,
        public: &PublicMatrices,
        terms: &[Term],
    ) -> Self {
        let parameters = &trapdoor.parameters;
        let (l, r, count) = (parameters.block(), parameters.vectors(), parameters.terms_in_sum());
        let listed = |terms: &[Term], matrix: fn(&Term) -> &Small, width: usize| {
            let mut tiles = Buffer::zeroed(r * count);
            for (row, tile) in tiles.chunks_exact_mut(count).enumerate() {
                tile.iter_mut().zip(terms).for_each(|(out, term)| *out = matrix(term)[row]);
            }
            Columns::new(backend, &tiles, [count, width, r * width])
        };
        let of_sum = |terms| [listed(terms, |term| &term.a, r), listed(terms, |term| &term.b, l)];
        Self {
            slopes: with_slopes(backend, trapdoor, public),
            factors: terms.chunks_exact(count).map(of_sum).collect(),
        }
    }
}

fn with_slopes(backend: Backend, trapdoor: &Trapdoor, public: &PublicMatrices) -> Prepared {
    let parameters = &trapdoor.parameters;
    let (Side { matrices, height, stride }, [right, left, end]) = (public.side, places(parameters));
    let side = Side { matrices, height: parameters.vinegar_height(), stride: end };
    let oil = Columns::of_powers(backend, parameters.block(), &trapdoor.tiles, [height, 8]);

    let mut transposes = output(public.side.layout().len());
    for matrix in 0..matrices {
        transpose(
            backend,
            public.rows(matrix),
            height,
            &mut transposes[matrix * stride..],
            matrices * stride,
        );
    }
    let mut bytes = output(side.layout().len());
    for (band, place) in [(public.side.layout().band(&transposes), right), (public.band(), left)] {
        let rows = oil.times(band);
        for matrix in 0..matrices {
            let out = &mut bytes[matrix * end + place..];
            transpose(backend, part(&rows, matrix * stride), side.height, out, matrices * end);
        }
    }
    for (index, out) in bytes.chunks_exact_mut(end).take(side.height * matrices).enumerate() {
        let rows = public.rows(index % matrices);
        out[..side.height / 2]
            .copy_from_slice(&rows.bytes[index / matrices * rows.stride..][..side.height / 2]);
    }
    Prepared::new(backend, side, side.layout().band(&bytes))
}

/// Returns the system's columns, and then its right-hand side. They start [`padded_len`] bytes apart. The unknown
/// X\[x, c\] has column c·o·l + x. `sums` starts as the target.
pub fn build(
    parameters: &Parameters,
    backend: Backend,
    Matrices { slopes: matrices, factors }: &Matrices,
    terms: &[Term],
    vinegar: &[u32],
    sums: &mut Sums,
) -> Buffer<u8> {
    let (l, r, size) = (parameters.block(), parameters.vectors(), parameters.equations());
    let w = Columns::of_powers(backend, l, vinegar, [vinegar.len(), r]);
    let products = w.times_prepared(matrices);
    let pairs = &w.finish(matrices.side, &products).pair_values(parameters);
    backend.run(AddTerms { parameters, terms: terms.iter(), pairs, sums });

    // An equation has a run of o·l coefficients for each c, in whole tiles.
    let (run, slopes) = (4 * tiles(parameters), slope_values(parameters, &products));
    let mut equations = output(size * r * run);
    let each_sum = terms
        .chunks_exact(parameters.terms_in_sum())
        .zip(equations.chunks_exact_mut(r * l * r * run));
    for ((terms, equations), [a, b]) in each_sum.zip(factors) {
        let [mut h, mut k] = [l, r].map(|rows| output(terms.len() * rows * run));
        backend.run(MixSlopes { parameters, terms, slopes: &slopes, h: &mut h, k: &mut k });
        let by_a = a.times(Layout::rectangle(terms.len(), l, run).band(&h));
        let by_b = b.times(Layout::rectangle(terms.len(), r, run).band(&k));
        let mut runs = equations.chunks_exact_mut(run);
        for (p, s) in (0..r).flat_map(|p| (0..l).map(move |s| (p, s))) {
            for (c, out) in (0..r).zip(&mut runs) {
                let first = &by_a.along(p * r + c, 0, 1).bytes[s * run..][..run];
                let second = &by_b.along(c * l + s, 0, 1).bytes[p * run..][..run];
                let terms = first.as_chunks().0.iter().zip(second.as_chunks().0);
                for (out, (&first, &second)) in out.as_chunks_mut().0.iter_mut().zip(terms) {
                    *out = (u32::from_ne_bytes(first) ^ u32::from_ne_bytes(second)).to_ne_bytes();
                }
            }
        }
    }

    let (stride, count) = (padded_len(size), parameters.oil_height());
    let mut columns = output((size + 1) * stride);
    for c in 0..r {
        let runs = Entries { bytes: &equations[c * run..], len: run, stride: r * run, count: size };
        transpose(backend, runs, count, &mut columns[c * count * stride..], stride);
    }
    elements::write(sums.0, l, &mut columns[size * stride..][..size / 2]);
    columns
}

/// For K and then for H, and for each tile of x: the list of values that a term mixes, in the order of pair values.
fn slope_values(parameters: &Parameters, products: &Rows) -> Buffer<Small> {
    let (l, r, [right, left, _]) = (parameters.block(), parameters.vectors(), places(parameters));
    let (forms, tiles) = (parameters.forms(), tiles(parameters));
    let mut values = Buffer::<Small>::zeroed(2 * tiles * forms);
    let (for_k, for_h) = values.split_at_mut(tiles * forms);
    for (matrix, of_v) in
        (0..parameters.matrices()).flat_map(|matrix| (0..l).map(move |of_v| (matrix, of_v)))
    {
        for c in 0..r {
            let row = products.along(of_v * r + c, matrix, 1).bytes;
            let [right, left] = [right, left].map(|place| &row[place..].as_chunks().0[..tiles * l]);
            for tile in 0..tiles {
                let first = tile * forms + matrix * l * l;
                for of_o in 0..l {
                    for_k[first + of_v * l + of_o][c] = u32::from_le_bytes(right[tile * l + of_o]);
                    for_h[first + of_o * l + of_v][c] = u32::from_le_bytes(left[tile * l + of_o]);
                }
            }
        }
    }
    values
}

/// Writes the H and the K of each term, row after row.
struct MixSlopes<'a> {
    parameters: &'a Parameters,
    terms: &'a [Term],
    slopes: &'a [Small],
    h: &'a mut [u8],
    k: &'a mut [u8],
}

impl Kernel for MixSlopes<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { parameters, terms, slopes, h, k } = self;
        let (l, r, forms, tiles) =
            (parameters.block(), parameters.vectors(), parameters.forms(), tiles(parameters));
        let (h, k, registers) =
            (h.as_chunks_mut().0, k.as_chunks_mut().0, &Registers::new(simd.narrow()));
        for (index, term) in terms.iter().enumerate() {
            let sides = [(&term.a, r, &mut *k), (&term.b_transposed, l, &mut *h)];
            for ((factor, rows, out), slopes) in
                sides.into_iter().zip(slopes.chunks_exact(tiles * forms))
            {
                for (tile, values) in slopes.chunks_exact(forms).enumerate() {
                    let product = registers.product(factor, &term.mix(registers, l, values), r);
                    for (row, word) in product[..rows].iter().enumerate() {
                        out[(index * rows + row) * tiles + tile] = word.to_le_bytes();
                    }
                }
            }
        }
    }
}
