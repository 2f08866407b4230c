//! Where byte residues beat carry-less products.

use gf2n::{Backend, Field, residues};

/// The least degree of a field that takes five word products. Residues cost the same in any field.
const MIN_FIELD_DEGREE: usize = 125;

/// Which parts of root finding run on byte residues.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub map_on_residues: bool,
    pub gcd_on_residues: bool,
}

impl Plan {
    pub fn fastest(field: &Field, backend: Backend, exponents: &[usize]) -> Self {
        if field.degree() < MIN_FIELD_DEGREE
            || !residues::supports(field, backend)
            || !residues::supports_exponents(exponents)
        {
            return Self::default();
        }
        let long = exponents.last() == Some(&513);
        let map_on_residues = match (backend.has_gfni(), backend.lanes()) {
            // At D = 129 a half fills one 512-bit vector, so a shifted one costs two.
            (true, 8) => long,
            (true, _) => true,
            (false, _) => long && backend.has_fast_shuffles(),
        };
        Self { map_on_residues, gcd_on_residues: map_on_residues && long }
    }
}
