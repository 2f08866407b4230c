//! The terms of the central map that have vinegar in them. `public_map.md` explains the names.

use alloc::vec::Vec;

use gf2n::batch::{Run, Workspace};
use mq::{__private::Rows, BitMatrix, LinearMap};
use simd::{Backend, Buffer, MAX_LANES, secret};

use super::dot::{Dot, excess};
use crate::{
    Parameters,
    central::{CentralMap, add_element},
};

/// The β and γ of a central map with at least one vinegar variable, and the vinegar of the points.
pub struct Vinegar<'a> {
    central: &'a CentralMap,
    backend: Backend,
    /// The number of points.
    slots: usize,
    /// The vinegar w of each point, padded with zeros for [`LinearMap::apply`].
    values: Buffer,
    /// βₖᵤ for all u, one run for each k, scaled for export.
    betas: Vec<Run>,
    /// Their excess, word-major.
    beta_excess: Buffer,
    /// Row u has γᵤᵣ + γᵣᵤ for all r, word-major.
    alternating: BitMatrix,
    /// Gᵤ at one point for all u, word-major.
    matrix: Buffer,
}

impl<'a> Vinegar<'a> {
    /// The slots that [`Self::new`] allocates.
    pub fn footprint(parameters: &Parameters) -> usize {
        Workspace::footprint(parameters.powers() * parameters.vinegar().next_multiple_of(MAX_LANES))
    }

    /// Builds the tables. It also starts each of `cofactors` with its vinegar part Σᵤ βₖᵤ·wᵤ at the rows
    /// of `points`, scaled for export.
    pub fn new(
        central: &'a CentralMap,
        space: &mut Workspace<'_>,
        points: &BitMatrix,
        cofactors: &[Run],
    ) -> Self {
        let (n, words, backend) = (space.field().degree(), space.field().words(), space.backend());
        let (v, powers, slots) = (central.parameters.vinegar(), cofactors.len(), points.rows());
        let element = |u: usize, index: usize| &central.vinegar.row(u)[index * words..][..words];
        let stride = slots.next_multiple_of(LinearMap::BLOCK);
        let mut values = Buffer::zeroed(stride);
        for (i, value) in values[..slots].iter_mut().enumerate() {
            *value = central.split(points.row(i)).1;
        }

        let spacing = v.next_multiple_of(MAX_LANES);
        let all = space.allocate(powers * spacing);
        let mut plain = Buffer::zeroed(words * all.len());
        for (k, u) in (0..powers).flat_map(|k| (0..v).map(move |u| (k, u))) {
            add_element(&mut plain[k * spacing + u..], all.len(), element(u, k));
        }
        space.import(all, &plain, all.len());
        space.scale_for_export(all);
        space.export(all, &mut plain, all.len());
        let mut images = Buffer::zeroed(words * stride);
        for (k, &cofactor) in cofactors.iter().enumerate() {
            let words = &plain[k * spacing..];
            let rows = Rows { words, count: v, columns: n, row_stride: 1, word_stride: all.len() };
            rows.tabulate(backend).apply(&values, &mut images, stride, slots);
            space.import(cofactor, &images, stride);
        }
        let betas = Vec::from_iter((0..powers).map(|k| all.slice(k * spacing..k * spacing + v)));

        let mut alternating = BitMatrix::zero(v, 64 * words * v);
        for (u, r) in (0..v).flat_map(|u| (u + 1..v).map(move |r| (u, r))) {
            add_element(&mut alternating.row_mut(u)[r..], v, element(u, powers + r));
            add_element(&mut alternating.row_mut(r)[u..], v, element(u, powers + r));
        }
        let (beta_excess, matrix) = (excess(space, &betas), Buffer::zeroed(words * v));
        Self { central, backend, slots, values, betas, beta_excess, alternating, matrix }
    }

    /// The vinegar w of each point.
    pub fn values(&self) -> &[u64] {
        &self.values[..self.slots]
    }

    /// Adds Σ γᵤᵣ·wᵤ·wᵣ at each point to the word-major `sums`. For one u, that is a linear map of
    /// the bits wᵤ·wᵣ.
    pub fn add_quadratic_part(&self, sums: &mut [u64]) {
        let (parameters, stride) = (&self.central.parameters, self.values.len());
        let (field, v) = (parameters.field(), parameters.vinegar());
        let [mut products, mut images] = [1, field.words()].map(|len| Buffer::zeroed(len * stride));
        for u in 0..v {
            for (product, w) in products.iter_mut().zip(self.values()) {
                *product = w >> u & secret::mask(w >> u);
            }
            let gammas = Rows {
                words: &self.central.vinegar.row(u)[(parameters.powers() + u) * field.words()..],
                count: v - u,
                columns: field.degree(),
                row_stride: field.words(),
                word_stride: 1,
            };
            gammas.tabulate(self.backend).apply(&products, &mut images, stride, self.slots);
            for (sums, images) in sums.chunks_exact_mut(self.slots).zip(images.chunks_exact(stride))
            {
                sums.iter_mut().zip(images).for_each(|(sum, image)| *sum ^= image);
            }
        }
    }

    /// The matrix whose row u is Gᵤ at the point in `slot`, given the powers of x and their excess.
    pub fn matrix_at(
        &mut self,
        space: &mut Workspace<'_>,
        dot: &mut Dot,
        powers: &[Run],
        power_excess: &[u64],
        slot: usize,
    ) -> Rows<'_> {
        let (v, matrix) = (self.alternating.rows(), &mut *self.matrix);
        dot.export(space, (powers, slot), (&self.betas, 0..v), matrix, v);
        for word in 0..space.field().words() {
            let (common, each) =
                (power_excess[word * self.slots + slot], &self.beta_excess[word * v..]);
            matrix[word * v..][..v]
                .iter_mut()
                .zip(each)
                .for_each(|(sum, own)| *sum ^= own ^ common);
        }
        self.alternating.add_product(self.backend, &[self.values[slot]], 0, matrix);
        Rows {
            words: matrix,
            count: v,
            columns: space.field().degree(),
            row_stride: 1,
            word_stride: v,
        }
    }
}
