//! What a seed expands to.

use oil::{OilSpace, PUBLIC_SEED_LEN, PublicMap, Shape, kernels::output};
use simd::{Backend, Buffer};

use super::absorb;

/// SHAKE256 of the seed is the public seed, and then the columns of O.
pub fn oil_space(shape: Shape, seed: &[u8]) -> OilSpace {
    let packed = shape.field().packed_len(shape.vinegar() * shape.oil());
    let mut stream = Buffer::zeroed(PUBLIC_SEED_LEN + packed);
    absorb(seed).finalize_into(&mut stream);
    let (public_seed, columns) = stream.split_first_chunk().expect("it is longer");
    OilSpace::from_writer(shape, *public_seed, |out| shape.field().unpack(columns, out))
}

/// The matrices of a key that signs often.
pub struct Matrices {
    shape: Shape,
    /// The full public key. Signing takes P1 from it, and the fault check all of it.
    public: Buffer<u8>,
    polar: Buffer<u8>,
}

impl Matrices {
    /// The public key comes straight from the seed, so it does not share a fault in `space`.
    pub fn new(backend: Backend, space: &OilSpace, seed: &[u8]) -> Self {
        let shape = space.shape();
        let (mut public, mut polar) = (Buffer::zeroed(shape.full_len()), output(shape.p2().len()));
        oil_space(shape, seed).write_public_key(backend, false, &mut public);
        space.write_polar(backend, &public, &mut polar);
        Self { shape, public, polar }
    }

    pub fn public_map(&self) -> PublicMap<'_> {
        PublicMap::full(self.shape, &self.public).expect("it has that length")
    }

    pub fn p1(&self) -> &[u8] {
        &self.public[..self.shape.p1().len()]
    }

    /// S.
    pub fn polar(&self) -> &[u8] {
        &self.polar[..self.shape.p2().len()]
    }
}
