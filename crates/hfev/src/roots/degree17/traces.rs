//! Recovering a residue's constant term from its trace. `degree17.md` derives the formulas.

use core::array;

use gf2n::batch::{Product, Rows, Slot, Sum};

use super::{
    DEGREE,
    frobenius::{CONSTANT, MODULUS, OVERFLOWS, TRACES},
};

/// The first two columns of each overflow, in the places of [`LEADING`] that they go into.
const EVEN: usize = TRACES + 1;
const ODD: usize = EVEN + 1;
/// u₃₂, u₃₁, … u₁₆, where uₖ is the coefficient of X¹⁶ in Xᵏ modulo F.
const LEADING: usize = ODD + 1;

/// The first row after those of this module.
pub const END: usize = LEADING + 1;

/// Fills the row [`TRACES`] from the [`OVERFLOWS`] of an F with these exponents.
pub fn tabulate(rows: &mut Rows<'_>, exponents: &[usize]) {
    let [modulus, traces, even, odd, leading] =
        [MODULUS, TRACES, EVEN, ODD, LEADING].map(|index| rows.row(index));
    rows.copy(even.right(CONSTANT), rows.one());
    for index in 0..8 {
        let overflow = OVERFLOWS.row(rows, index);
        rows.copy(even.right(2 * index), overflow);
        if index > 0 {
            rows.copy(odd.right(2 * index - 1), overflow.right(1));
        }
    }
    let products =
        [Product::scaled(rows.one(), even), Product::scaled(modulus.right(1), even.right(1))];
    rows.sum(leading, DEGREE, Sum::with_addend(&products, odd));

    // The term in Xᵉ reaches only the first e columns, so the second half has fewer products.
    for first in [0, 8] {
        let (mut products, mut count) = ([products[0]; 8], 0);
        for &e in exponents.iter().filter(|&&e| e % 2 == 1 && first < e && e < DEGREE) {
            let shift = DEGREE - e;
            products[count] = Product::scaled(modulus.right(shift), leading.right(first + shift));
            count += 1;
        }
        rows.sum(
            traces.right(first),
            8,
            Sum::with_addend(&products[..count], leading.right(first)),
        );
    }
}

/// Sets the constant term of `residue` so that its trace is the element in `trace`.
pub fn restore_constant(rows: &mut Rows<'_>, residue: Slot, trace: Slot) {
    let traces = rows.row(TRACES);
    let products: [_; CONSTANT] =
        array::from_fn(|column| Product::of_scalars(residue.right(column), traces.right(column)));
    rows.sum(residue.right(CONSTANT), 1, Sum::dot(&products, trace));
}
