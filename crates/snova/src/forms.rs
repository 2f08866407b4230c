//! A public key's equations, for those who study them. Each element has a byte of its own.
//!
//! *Form* number (j·l + a)·l + b is the matrix Sᵃ·Pⱼ·Sᵇ. All m·l² forms are zero on the oil space.

use alloc::{vec, vec::Vec};

use simd::Backend;

use crate::{PublicKey, elements, small};

impl PublicKey {
    /// The elements of every form, by row, then by column, and then by form.
    pub fn forms(&self) -> Vec<u8> {
        let (l, height, forms) =
            (self.parameters.block(), self.parameters.height(), self.parameters.forms());
        let (matrices, s) = (self.matrices(Backend::detect()), small::s(l));
        let mut out = vec![0; height * height * forms];
        let corners = (0..height)
            .step_by(l)
            .flat_map(|top| (0..height).step_by(l).map(move |left| (top, left)));
        for (top, left) in corners {
            for matrix in 0..self.parameters.matrices() {
                let rows = matrices.rows(matrix);
                let mut first = [0; 8];
                for (row, out) in first[..l].iter_mut().enumerate() {
                    *out = elements::read(&rows.bytes[(top + row) * rows.stride..], left, l);
                }
                for a in 0..l {
                    let mut block = first;
                    for form in (matrix * l + a) * l..(matrix * l + a + 1) * l {
                        for (row, column) in (0..l * l).map(|index| (index / l, index % l)) {
                            let place = (top + row) * height + left + column;
                            out[place * forms + form] = small::element(block[row], column) as u8;
                        }
                        block = small::product(&block, &s[..l]);
                    }
                    first = small::product(&s, &first[..l]);
                }
            }
        }
        out
    }

    /// The value xᵀ·F·x of each form F. Panics unless `x` has n·l elements.
    pub fn evaluate(&self, backend: Backend, x: &[u8]) -> Vec<u8> {
        assert_eq!(x.len(), self.parameters.height());
        let rows = Vec::from_iter(x.iter().map(|&element| u32::from(element % 16)));
        self.pair_values(backend, &rows, 1).iter().map(|pair| pair[0] as u8).collect()
    }

    /// How one of the o·l·r equations weighs the pair values. It is the sum of weight·xᵀ·F·y, over all vectors x and y
    /// of the signature and all forms F. The weights are listed by x, then by y, and then by F.
    pub fn weights(&self, equation: usize) -> Vec<u8> {
        let (l, r, forms) =
            (self.parameters.block(), self.parameters.vectors(), self.parameters.forms());
        let (sum, row, column) = (equation / (r * l), equation / l % r, equation % l);
        let times = |a: usize, b: usize| small::multiples([a as u32])[b][0] as usize;
        let mut weights = vec![0; r * r * forms];
        for term in self.terms().iter().filter(|term| usize::from(term.sum) == sum) {
            for (pair, weights) in weights.chunks_exact_mut(forms).enumerate() {
                let factor = times(
                    small::element(term.a[row], pair / r),
                    small::element(term.b[pair % r], column),
                );
                let own = &mut weights[usize::from(term.matrix) * l * l..][..l * l];
                own.iter_mut()
                    .zip(term.weights)
                    .for_each(|(out, weight)| *out ^= times(factor, weight.into()) as u8);
            }
        }
        weights
    }
}
