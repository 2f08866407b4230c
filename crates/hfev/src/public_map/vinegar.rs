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
    /// For each u, the map from w to Σ γᵤᵣ·wᵣ over r ≠ u.
    gammas: Vec<LinearMap>,
    /// For each u, Gᵤ at [`Self::POINTS`] points, word-major.
    matrices: Buffer,
    /// Scratch for one result of `gammas`.
    images: Buffer,
}

impl<'a> Vinegar<'a> {
    /// The number of points whose matrices are computed together.
    pub const POINTS: usize = LinearMap::BLOCK;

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
            *value = central.vinegar_of(points.row(i));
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

        let mut row = Buffer::zeroed(v * words);
        let gammas = Vec::from_iter((0..v).map(|u| {
            for (r, gamma) in row.chunks_exact_mut(words).enumerate() {
                gamma.copy_from_slice(element(u.min(r), powers + u.max(r)));
            }
            row[u * words..][..words].fill(0);
            Rows { words: &row, count: v, columns: n, row_stride: words, word_stride: 1 }
                .tabulate(backend)
        }));
        let [matrices, images] = [v, 1].map(|count| Buffer::zeroed(count * words * Self::POINTS));
        let beta_excess = excess(space, &betas);
        Self { central, backend, slots, values, betas, beta_excess, gammas, matrices, images }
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

    /// Computes each Gᵤ at [`Self::POINTS`] points from slot `first` on, or at as many as are left. It
    /// takes the powers of x and their excess.
    pub fn compute_matrices(
        &mut self,
        space: &mut Workspace<'_>,
        dot: &mut Dot,
        powers: &[Run],
        power_excess: &[u64],
        first: usize,
    ) {
        let (v, count) = (self.gammas.len(), Self::POINTS.min(self.slots - first));
        let rows = self.matrices.chunks_exact_mut(self.images.len());
        for (u, (row, gammas)) in rows.zip(&self.gammas).enumerate() {
            dot.export(space, (&self.betas, u), (powers, first..first + count), row, Self::POINTS);
            gammas.apply(&self.values[first..], &mut self.images, Self::POINTS, count);
            let words =
                row.chunks_exact_mut(Self::POINTS).zip(self.images.chunks_exact(Self::POINTS));
            for (word, (sums, images)) in words.enumerate() {
                let common = self.beta_excess[word * v + u];
                let each = &power_excess[word * self.slots + first..][..count];
                for ((sum, image), own) in sums.iter_mut().zip(images).zip(each) {
                    *sum ^= image ^ own ^ common;
                }
            }
        }
    }

    /// The last result of [`Self::compute_matrices`], from the point in `slot` on.
    pub fn matrices_from(&self, slot: usize) -> &[u64] {
        &self.matrices[slot % Self::POINTS..]
    }
}
