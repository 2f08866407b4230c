//! The first step of key generation: from the seed to the oil space.

use oil::{Field, OilSpace, PUBLIC_SEED_LEN, Shape};
use simd::Buffer;

use crate::hash;

/// A key expands when it makes the signature with this number. By then, signing without the matrices has
/// cost about as much extra time as computing them does.
pub const EXPANDS_AT: usize = 4;

/// The oil space of this seed. The output of SHAKE256(seed) is read as the public seed, and then the rows
/// of O.
pub fn oil_space(shape: Shape, seed: &[u8]) -> OilSpace {
    let (v, o) = (shape.vinegar(), shape.oil());
    let (mut stream, mut rows) =
        (Buffer::zeroed(PUBLIC_SEED_LEN + (v * o).div_ceil(2)), Buffer::zeroed(v * o));
    hash(&[seed], &mut stream);
    let (public_seed, packed) = stream.split_first_chunk().expect("it is longer");
    Field::Gf16.unpack(packed, &mut rows);
    OilSpace::from_writer(shape, *public_seed, |columns| {
        for (index, column) in columns.chunks_exact_mut(v).enumerate() {
            column
                .iter_mut()
                .zip(rows.chunks_exact(o))
                .for_each(|(element, row)| *element = row[index]);
        }
    })
}
