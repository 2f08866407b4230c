#![doc = include_str!("residues.md")]

mod constants;
mod convert;
mod families;
mod maps;
mod moduli;
mod odd_products;
mod pair;
mod planes;
mod scalars;

pub use odd_products::{odd_products, supports_exponents};
pub use pair::PolynomialPair;

use crate::{Backend, Field};

/// Whether this module has code for a field on a back end. It need not be the faster choice.
///
/// The field's degree must be from 9 to 177, and the back end's vectors must have 256 bits or more.
pub fn supports(field: &Field, backend: Backend) -> bool {
    (9..=177).contains(&field.degree()) && backend.lanes() >= planes::MIN_LANES
}
