#![doc = include_str!("dual.md")]

mod challenges;
#[cfg(feature = "alloc")]
mod fft;
mod mac;
#[cfg(feature = "alloc")]
mod signer;
mod tree;
mod verifier;
#[cfg(feature = "alloc")]
mod whole_tree;

use challenges::{combination_matrix, leaves_to_open, target};
use mq::{Bits, Shape};
#[cfg(feature = "alloc")]
pub use signer::Commitment;
use tree::{LEAF_BYTES, PATH_LEN};

/// The number σ of preimages in a signature.
const PREIMAGES: usize = 64;

/// The number ϑ of leaves that a signature opens.
const OPENINGS: usize = 18;

/// The equations of the inner map.
const EQUATIONS: usize = 64 * mac::PLANE;

/// The dual mode over a map of 256 equations, at level 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DualMode {
    shape: Shape,
    combinations: usize,
}

impl DualMode {
    /// The bytes of a public key.
    pub const PUBLIC_KEY_LEN: usize = 32 * tree::TOPS;

    /// The largest value of [`Self::combinations`].
    pub const MAX_COMBINATIONS: usize = 8;

    /// The mode for an inner map of this shape. `None` unless the map has 256 equations, and
    /// `combinations` is from 1 to [`Self::MAX_COMBINATIONS`].
    pub const fn new(shape: Shape, combinations: usize) -> Option<Self> {
        let fits = shape.equations() == EQUATIONS
            && combinations >= 1
            && combinations <= Self::MAX_COMBINATIONS;
        if fits { Some(Self { shape, combinations }) } else { None }
    }

    /// The number α of combined equations that a signature carries.
    pub const fn combinations(&self) -> usize {
        self.combinations
    }

    /// The bytes of each part of a signature: the preimages, the combined equations R, the leaves and the
    /// paths.
    pub const fn part_lens(&self) -> [usize; 4] {
        [
            PREIMAGES * self.shape.variables() / 8,
            self.combinations * self.equation_len(),
            OPENINGS * LEAF_BYTES,
            OPENINGS * PATH_LEN * 32,
        ]
    }

    /// The bytes of a signature.
    pub const fn signature_len(&self) -> usize {
        let [preimages, equations, leaves, paths] = self.part_lens();
        preimages + equations + leaves + paths
    }

    /// Whether the bits after each equation are zero. A valid encoding has them so.
    pub fn padding_is_zero(&self, signature: &[u8]) -> bool {
        let mut equations = self.parts(signature)[1].chunks(self.equation_len());
        equations.all(|equation| Bits::read(equation, self.shape.monomials(), 8).any() == 0)
    }

    const fn equation_len(&self) -> usize {
        self.shape.monomials().div_ceil(8)
    }

    /// The number of coefficients of a MAC polynomial.
    const fn mac_len(&self) -> usize {
        self.shape.monomials().div_ceil(mac::BITS)
    }

    fn parts<'a>(&self, mut signature: &'a [u8]) -> [&'a [u8]; 4] {
        self.part_lens().map(|len| signature.split_off(..len).expect("its length was checked"))
    }

    fn preimage(&self, preimages: &[u8], index: usize) -> Bits {
        Bits::read(preimages, index * self.shape.variables(), self.shape.variables())
    }
}

/// The dot product of two vectors over GF(2).
fn dot(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() & 1
}
