//! Expanding a seed into the secret key F, S and T: steps 2 to 4 of Algorithm 1 in the paper.

use alloc::boxed::Box;
use core::hint::black_box;

use gf2n::batch::{FrobeniusTable, Workspace};
use mq::BitMatrix;
use simd::Backend;
use trapdoor::{SignError, Xof};
use zeroize::Zeroize;

use crate::{Parameters, central::CentralMap, roots::degree17::Solver, stream::WordStream};

/// The trapdoor: the central map F, and the secret maps S and T. It lives on the heap and is wiped on
/// drop.
#[derive(Clone)]
pub struct SecretKey {
    pub(crate) central: CentralMap,
    /// A second copy of F, for the fault check. With only one copy, a damaged coefficient would give a
    /// wrong signature that passes the check.
    pub(crate) central_copy: CentralMap,
    /// S, which mixes the variables.
    pub(crate) s: Bijection,
    /// T, which mixes the equations.
    pub(crate) t: Bijection,
    /// The public table of the root finder for degree 17, if that one suits F. Making it anew would add
    /// several percent to each signature.
    pub(crate) solver_table: Option<Box<FrobeniusTable>>,
}

impl SecretKey {
    /// Reads F, S and T from the seed's SHAKE stream. Every seed of the level's length is valid.
    pub fn expand(parameters: &Parameters, seed: &[u8], backend: Backend) -> Self {
        assert_eq!(seed.len(), parameters.level().seed_len(), "wrong seed length");
        Self::from_stream(parameters, parameters.level().xof(&[seed]), backend)
    }

    /// Reads F, S and T from any stream.
    pub fn from_stream(parameters: &Parameters, stream: Xof, backend: Backend) -> Self {
        let mut stream = WordStream::new(stream);
        let central = CentralMap::read(parameters, &mut stream);
        let solver_table = Solver::suits(parameters.field(), &central.exponents)
            .then(|| Box::new(Solver::tabulate(&mut Workspace::new(parameters.field(), backend))));
        Self {
            solver_table,
            central_copy: central.clone(),
            central,
            s: Bijection::read(
                parameters.field().degree() + parameters.vinegar(),
                &mut stream,
                backend,
            ),
            t: Bijection::read(parameters.field().degree(), &mut stream, backend),
        }
    }

    /// The parameter set.
    pub fn parameters(&self) -> &Parameters {
        &self.central.parameters
    }

    /// Runs `sign`, which fills `signatures`, and keeps them only if both copies of the numbers agree.
    ///
    /// The signer and its fault check read the same numbers. With a damaged count of equations, both would
    /// solve a smaller system and agree on it.
    pub(crate) fn with_sound_numbers(
        &self,
        signatures: &mut [u8],
        sign: impl FnOnce(&mut [u8]) -> Result<(), SignError>,
    ) -> Result<(), SignError> {
        let agree = || *black_box(&self.central.parameters) == self.central_copy.parameters;
        let outcome = if agree() { sign(signatures) } else { Err(SignError::Fault) };
        if agree() {
            return outcome;
        }
        signatures.zeroize();
        Err(SignError::Fault)
    }
}

/// An invertible matrix and its inverse.
#[derive(Clone)]
pub(crate) struct Bijection {
    pub forward: BitMatrix,
    pub inverse: BitMatrix,
}

impl Bijection {
    /// Reads two lower triangular matrices L and R. Their product L·Rᵀ is always invertible (the LU
    /// method of section 2.5.1 in the paper). That product is the *inverse* of the secret map.
    fn read(size: usize, stream: &mut WordStream, backend: Backend) -> Self {
        let left = read_triangular(size, stream);
        let right = read_triangular(size, stream);
        let upper_inverse = right.invert_lower_triangular(backend).transpose(backend);
        Self {
            forward: upper_inverse.multiply(backend, &left.invert_lower_triangular(backend)),
            inverse: left.multiply(backend, &right.transpose(backend)),
        }
    }
}

/// Reads a lower triangular matrix with ones on its diagonal. Each row uses up whole words of the stream,
/// up to and including the word that its diagonal entry lies in.
fn read_triangular(size: usize, stream: &mut WordStream) -> BitMatrix {
    let mut matrix = BitMatrix::zero(size, size);
    for i in 0..size {
        let row = &mut matrix.row_mut(i)[..=i / 64];
        stream.read(i, row);
        row[i / 64] |= 1 << (i % 64);
    }
    matrix
}
