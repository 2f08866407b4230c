//! The terms, which turn a signature's pair values into its sums. They depend only on the set.
//!
//! A list of *pair values* has the matrix Uᵀ·Sᵃ·Pⱼ·Sᵇ·U at index (j·l + a)·l + b.

use shake::{ExtendableOutput, Shake256, Update, XofReader};
use simd::{Kernel, Simd};

use crate::{
    KeyDigest, Parameters,
    elements::{self, Reader},
    hash,
    parameters::{MAX_BLOCK, MAX_EQUATIONS},
    registers::Registers,
    small::{self, Small},
};

#[derive(Clone, Copy, Default)]
pub struct Term {
    /// The index of the sum that it belongs to.
    pub sum: u8,
    /// The index j of its public matrix.
    pub matrix: u8,
    /// The products of the coefficients of q and q′, in the order of the pair values.
    pub weights: [u8; MAX_BLOCK * MAX_BLOCK],
    pub a: Small,
    pub b: Small,
    pub b_transposed: Small,
}

impl Term {
    /// The sum of its own l² `values` under its weights. For pair values, that is Uᵀ·q(S)·Pⱼ·q′(S)·U.
    #[inline(always)]
    pub fn mix<S: Simd>(&self, registers: &Registers<S>, l: usize, values: &[Small]) -> Small {
        registers.combination(&self.weights, &values[usize::from(self.matrix) * l * l..][..l * l])
    }
}

/// Reads the terms from SHAKE256("SNOVA_ABQ"). That has every A, then every B, every q and every q′.
pub fn generate(parameters: &Parameters) -> impl Iterator<Item = Term> {
    let (l, r, in_sum) = (parameters.block(), parameters.vectors(), parameters.terms_in_sum());
    let (count, mut shake) =
        (parameters.oil() * in_sum, Shake256::default().chain(b"SNOVA_ABQ").finalize_xof());
    let pieces = core::iter::repeat_with(move || {
        let mut piece = [0; 136];
        shake.read(&mut piece);
        piece
    });
    let mut stream = Reader::new(pieces.flatten());
    let [mut a, mut b, mut left, mut right] = [0, r * r, r * l, l].map(|elements_before| {
        stream.skip(count * elements_before);
        stream.clone()
    });
    (0..count).map(move |index| {
        let sum = index / in_sum;
        let matrix = (sum + index % in_sum) % parameters.matrices();
        let mut term = Term { sum: sum as u8, matrix: matrix as u8, ..Term::default() };
        for row in 0..r {
            (term.a[row], term.b[row]) = (a.take(r), b.take(l));
        }
        if r == l {
            (term.a, term.b) = (invertible(term.a, l), invertible(term.b, l));
        }
        term.b_transposed = small::transposed(&term.b);
        let (left, multiples) = (left.take(l), small::multiples([right.take(l)]));
        for (index, weight) in term.weights[..l * l].iter_mut().enumerate() {
            *weight =
                small::element(multiples[small::element(left, index / l)][0], index % l) as u8;
        }
        term
    })
}

/// Adds S, 2·S, 3·S and so on, until the matrix is invertible. That tries nine multiples of S in all. A determinant
/// has degree l in that multiple, so one of them works.
fn invertible(mut matrix: Small, l: usize) -> Small {
    for factor in 1..16 {
        if !small::is_singular(matrix, l) {
            break;
        }
        matrix = small::add(matrix, &small::multiples(small::s(l))[factor]);
    }
    matrix
}

/// The o sums, whose rows lie end to end. A row has l elements.
pub struct Sums(pub [u32; MAX_EQUATIONS / 2 + 8]);

impl Sums {
    /// The values that the sums of a signature must have.
    pub fn target(parameters: &Parameters, key: &KeyDigest, digest: &[u8], salt: &[u8]) -> Self {
        let (bytes, mut sums) =
            (&mut [0; MAX_EQUATIONS / 2][..parameters.equations() / 2], Self([0; _]));
        hash(&[key, digest, salt], bytes);
        let mut elements = elements::of(bytes);
        sums.0[..parameters.oil() * parameters.vectors()]
            .fill_with(|| elements.take(parameters.block()));
        sums
    }

    /// The OR of all rows, which is zero only if each of them is.
    pub fn any_bits(&self) -> u32 {
        self.0.iter().fold(0, |any, row| any | row)
    }
}

/// Adds the terms at some pair values to `sums`, in constant time.
pub struct AddTerms<'a, I> {
    pub parameters: &'a Parameters,
    pub terms: I,
    pub pairs: &'a [Small],
    pub sums: &'a mut Sums,
}

impl<I: Iterator<Item: core::borrow::Borrow<Term>>> Kernel for AddTerms<'_, I> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (l, r, registers) =
            (self.parameters.block(), self.parameters.vectors(), &Registers::new(simd.narrow()));
        for term in self.terms {
            let term: &Term = core::borrow::Borrow::borrow(&term);
            let mixed = registers.product(&term.mix(registers, l, self.pairs), &term.b, r);
            // The rows of A below its last are zero, so the next sum's rows do not change.
            let sum =
                self.sums.0[usize::from(term.sum) * r..].first_chunk_mut().expect("rows are spare");
            *sum = small::add(*sum, &registers.product(&term.a, &mixed, r));
        }
    }
}
