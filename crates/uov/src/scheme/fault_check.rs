//! The signer's check of its own output.
//!
//! Two outputs with the same vinegar differ by a vector of the oil space, and one such vector gives the
//! key away. A fault can make that pair. So the check shares nothing with the signer that could hide
//! one: it reads the output bytes, hashes the target again, and goes back to the seed for O.
//!
//! A fault that changes a few bits of the vinegar leaves a valid signature, which is nearly as bad. So the
//! check also hashes the vinegar again, and compares it with the one that the output holds.

use oil::{
    OilSpace,
    expansion::Matrices,
    kernels::{Entries, Scalars, add_to, output},
};
use simd::{Backend, Buffer};
use trapdoor::Absorber;

use super::{SecretKey, expansion, hash_with, verifying::open};
use crate::SALT_LEN;

/// Zero if `signature` is valid, and has the vinegar of this `counter`.
pub fn residue(
    key: &SecretKey,
    matrices: Option<&Matrices>,
    backend: Backend,
    message: &Absorber,
    signature: &[u8],
    counter: u8,
) -> u64 {
    let shape = key.parameters().shape();
    let (mut input, mut residue) = (output(shape.variables()), output(shape.entry_len()));
    let fits = open(shape, message, signature, &mut input, &mut residue);
    let input = &input[..shape.variables()];
    match matrices {
        Some(matrices) => matrices.public_map().add_value(backend, input, &mut residue),
        None => add_value(backend, expansion::oil_space(shape, key.seed()), input, &mut residue),
    }

    // Adding O·y again leaves the vinegar of (u + O·y, y).
    let (field, v) = (shape.field(), shape.vinegar());
    let (mut packed, mut vinegar) = (Buffer::zeroed(field.packed_len(v)), output(v));
    hash_with(
        message,
        &[&signature[signature.len() - SALT_LEN..], key.seed(), &[counter]],
        &mut packed,
    );
    field.unpack(&packed, &mut vinegar[..v]);
    add_to(&mut vinegar, &input[..v]);
    key.oil_space().add_vinegar_part(&Scalars::new(field, backend, &input[v..]), 0, &mut vinegar);
    residue.iter().chain(&vinegar[..v]).fold(u8::from(!fits), |any, byte| any | byte).into()
}

/// Adds P(x, y) to `sum` without P3, which would take a whole key generation.
///
/// With z = O·y, P(z, y) is zero. Adding it cancels P3: P(x, y) = xᵀ·P1·x + zᵀ·P1·z + (x + z)ᵀ·P2·y.
fn add_value(backend: Backend, space: OilSpace, input: &[u8], sum: &mut [u8]) {
    let shape = space.shape();
    let (field, v, len) = (shape.field(), shape.vinegar(), shape.entry_len());
    let (whole, mut elements) = (Scalars::new(field, backend, input), output(v));
    space.add_vinegar_part(&whole, v, &mut elements);
    let public_seed = *space.public_seed();
    drop(space);

    let z = Scalars::new(field, backend, &elements[..v]);
    let mut source = oil::PublicMap::head_of(shape, &public_seed).source_for_sums(backend);
    let mut rows = [(&whole, output(shape.p1().width())), (&z, output(shape.p1().width()))];
    source.for_each_band(shape.p1(), |band| {
        rows.iter_mut().for_each(|(scalars, row)| scalars.add_rows(0, band, row));
    });
    for (scalars, row) in rows {
        scalars.add_dot(0, Entries::row(&row, len, v), sum);
    }

    add_to(&mut elements, &input[..v]);
    let (vinegar, mut row) =
        (Scalars::new(field, backend, &elements[..v]), output(shape.p2().width()));
    source.for_each_band(shape.p2(), |band| vinegar.add_rows(0, band, &mut row));
    whole.add_dot(v, Entries::row(&row, len, shape.oil()), sum);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ParameterSet, UovIp, scheme::absorb};

    #[test]
    fn a_valid_signature_with_another_vinegar_is_refused() {
        let (key, backend) = (SecretKey::new(*UovIp::PARAMETERS, &[7; 32]), Backend::detect());
        let (message, mut signature) = (absorb(b"message"), [0; 135]);
        key.sign(backend, &message, &[0; 16], &mut signature).unwrap();
        let passes = |counter: u8| residue(&key, None, backend, &message, &signature, counter) == 0;
        assert_eq!([0, 1].map(passes), [true, false]);
    }
}
