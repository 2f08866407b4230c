#![doc = include_str!("system.md")]

mod elimination;
mod normal_forms;

use alloc::vec::Vec;

use elimination::eliminate;
use gfq::extension::{Extension, Row};
use normal_forms::Rules;

/// The pairs r ≤ s below `count`, in the order of coefficients: (0,0), (0,1), (1,1), (0,2), ….
pub fn products(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|s| (0..=s).map(move |r| (r, s)))
}

/// The quadratic part of a system, made ready for any lower terms. It is wiped on drop.
pub struct System {
    unknowns: usize,
    rules: Rules,
}

impl System {
    /// `quadratic` has a row for each of the [`products`] of 2 to 4 unknowns, with an element for
    /// each equation. Whether it is generic enough to give a system is public.
    pub fn new(field: &Extension, quadratic: &[Row]) -> Option<Self> {
        let unknowns = quadratic[0].len();
        assert!((2..=4).contains(&unknowns) && quadratic.len() == products(unknowns).count());
        Some(Self { unknowns, rules: Rules::new(field, quadratic)? })
    }

    /// The common zeros, in no fixed order, or `None` if the system is degenerate. That, and their
    /// number, is public.
    ///
    /// `lower` has the coefficients of each unknown, and then the constants. `random` is that of
    /// [`Extension::roots`].
    pub fn solve(
        &self,
        field: &Extension,
        lower: &[Row],
        random: &mut dyn FnMut(&mut [u8]),
    ) -> Option<Vec<Row>> {
        let (k, size) = (self.unknowns, 1 << self.unknowns);
        assert_eq!(lower.len(), k + 1);
        let times_z = self.rules.times_first_unknown(field, lower);

        // Row i is coordinate i of Z², …, Z^size and of the unknowns. The columns of 1 and Z are
        // left out, since they are the first two units.
        let mut rows: Vec<Row> = (0..size).map(|_| field.zero(size - 1 + k)).collect();
        let mut power = times_z[1].clone();
        for column in 0..size - 1 {
            if column > 0 {
                power = field.combine(&power, &times_z);
            }
            rows.iter_mut().enumerate().for_each(|(i, row)| row.set(column, power.at(i)));
        }
        (0..k).for_each(|r| field.add_constant(&mut rows[1 << r], size - 1 + r, 1));
        eliminate(field, &mut rows, 2)?;

        let mut wrap = field.zero(size);
        rows.iter().enumerate().for_each(|(i, row)| wrap.set(i, row.at(size - 2)));
        let substitute = |z: &Row| {
            let coefficients = rows.iter().rev().map(|row| row.part(size - 1..size - 1 + k));
            coefficients.reduce(|higher, mut value| {
                field.add(&mut value, [z.at(0) * &higher]);
                value
            })
        };
        field.roots(wrap, random)?.iter().map(substitute).collect()
    }
}
