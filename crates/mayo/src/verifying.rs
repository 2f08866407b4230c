//! MAYO's verification: compute the whipped sum of the signature's vectors, and compare it with the target.

use oil::{
    Field, PublicMap, Vectors,
    kernels::{Entries, any_bits, output},
};
use scheme::Message;
use simd::{Backend, Buffer, secret::Public};

use crate::{Parameters, challenge::Challenge, in_place::is_valid_vartime};

/// Whether `signature`, which must have the right length, signs `message`.
pub fn verify(
    parameters: &Parameters,
    backend: Backend,
    map: PublicMap<'_>,
    message: Message<'_>,
    signature: Public<'_>,
) -> bool {
    let digest = message.shake(parameters.level());
    match map.vartime(backend, parameters.vectors()) {
        Some(map) => is_valid_vartime(parameters, backend, map, &digest, signature),
        None => is_valid(parameters, backend, map, &digest, &signature),
    }
}

/// Like [`verify`], for the message with this digest.
pub fn is_valid(
    parameters: &Parameters,
    backend: Backend,
    map: PublicMap<'_>,
    digest: &[u8],
    signature: &[u8],
) -> bool {
    assert_eq!(map.shape(), parameters.shape());
    let vectors = tabulate(parameters, backend, &read_elements(parameters, signature));
    let products = map.products(&vectors);
    let pairs = vectors.pair_values(&products);
    products.discard_public();
    let salt = &signature[signature.len() - parameters.seed_len()..];
    let difference = Challenge::new(parameters, backend, digest, salt).difference(&vectors, &pairs);
    any_bits(&difference[..map.shape().entry_len()]) == 0
}

/// The k vectors of a signature, end to end. Spare bytes for the kernels follow.
pub fn read_elements(parameters: &Parameters, signature: &[u8]) -> Buffer<u8> {
    let count = parameters.vectors() * parameters.shape().variables();
    let mut elements = output(count);
    Field::Gf16.unpack(signature, &mut elements[..count]);
    elements
}

/// Turns the k vectors in `elements` into tables.
pub fn tabulate(parameters: &Parameters, backend: Backend, elements: &[u8]) -> Vectors {
    let shape = parameters.shape();
    Vectors::new(shape, backend, Entries::row(elements, shape.variables(), parameters.vectors()))
}
