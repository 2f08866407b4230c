//! Choosing between the two forms of field elements: byte residues, or words for the carry-less
//! multiplier. `roots.md` has the choices as a table.

use gf2n::{Backend, Field, residues::Residues};

/// The tables for residues, if they are the faster way to the roots of such a polynomial.
pub fn residues<'a>(
    field: &'a Field,
    backend: Backend,
    exponents: &[usize],
) -> Option<Residues<'a>> {
    if residues_win(field, backend, exponents) { Residues::new(field, backend) } else { None }
}

/// Whether [`residues`] gives tables.
pub fn residues_win(field: &Field, backend: Backend, exponents: &[usize]) -> bool {
    if !Residues::supports_exponents(exponents) {
        return false;
    }
    let (gfni, favoured) = (backend.has_gfni(), backend.favours_byte_maps());
    match (exponents[exponents.len() - 1], field.degree()) {
        // Carry-less products gain more from a smaller field than residues do.
        (_, ..125) => false,
        // WebAssembly has byte shuffles, but must make each carry-less product from many integer ones.
        (_, ..=369) if backend.name() == "simd128" => true,
        (_, ..=177) if gfni && backend.lanes() == 4 => true,
        // Without GFNI, residues use byte shuffles. Those pay only for the many terms of degree 513.
        (degree, ..=369) => favoured && (gfni || degree == 513),
        _ => false,
    }
}
