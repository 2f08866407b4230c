//! From the seed to the oil space, and when a key computes its matrices.

use oil::{OilSpace, PUBLIC_SEED_LEN, Shape, expansion::Deferred};
use scheme::wipe::{Depth, wiping_stack};
use simd::Buffer;

use crate::absorb;

/// A key expands when it makes the signature with this number. By then, signing without the matrices has
/// cost about as much extra time as computing them does.
const EXPANDS_AT: usize = 16;

/// Counts one signature, and returns what is `deferred` if the key has expanded or expands now.
pub fn once_expanded<T>(deferred: &Deferred<T>, make: impl FnOnce() -> T) -> Option<&T> {
    // Expanding uses more stack than the caller wipes after a signature, so it needs its own wipe.
    deferred.request(EXPANDS_AT, || wiping_stack(Depth::Any, make))
}

/// The oil space of this seed. The output of SHAKE256(seed) is read as the public seed, and then the
/// columns of O.
pub fn oil_space(shape: Shape, seed: &[u8]) -> OilSpace {
    let packed = shape.field().packed_len(shape.vinegar() * shape.oil());
    let mut stream = Buffer::zeroed(PUBLIC_SEED_LEN + packed);
    absorb(seed).finalize_into(&mut stream);
    let (public_seed, columns) = stream.split_first_chunk().expect("it is longer");
    OilSpace::from_writer(shape, *public_seed, |out| shape.field().unpack(columns, out))
}
