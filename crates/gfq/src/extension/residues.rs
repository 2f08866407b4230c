//! Polynomials modulo a monic one. A polynomial is a row of its coefficients, lowest first.

use alloc::vec::Vec;
use core::mem;

use super::{Extension, LANES, Row};
use crate::Field;

/// E\[X\] modulo a monic polynomial p of degree d.
pub struct Residues<'a> {
    pub field: &'a Extension,
    /// X^d, which is X^d − p.
    pub wrap: Row,
}

impl Residues<'_> {
    pub fn degree(&self) -> usize {
        self.wrap.len()
    }

    fn times_x(&self, residue: &Row) -> Row {
        let mut product = residue.clone();
        product.shift();
        self.field.add(&mut product, [residue.last() * &self.wrap]);
        product
    }

    /// `residue` times 1, X, X², …: the table that multiplies by it.
    fn multiples(&self, residue: &Row, count: usize) -> Vec<Row> {
        let mut table = Vec::with_capacity(count);
        table.push(residue.clone());
        (1..count).for_each(|j| table.push(self.times_x(&table[j - 1])));
        table
    }

    pub fn multiply(&self, a: &Row, b: &Row) -> Row {
        self.field.combine(a, &self.multiples(b, self.degree()))
    }

    /// The residue of a polynomial that has at least d coefficients.
    pub fn reduce(&self, polynomial: &Row) -> Row {
        let (degree, mut residue) = (self.degree(), polynomial.part(0..self.degree()));
        let table = self.multiples(&self.wrap, polynomial.len() - degree);
        let upper = (degree..polynomial.len()).map(|j| polynomial.at(j));
        self.field.add(&mut residue, upper.zip(&table).map(|(factor, row)| factor * row));
        residue
    }

    /// X^q.
    pub fn conjugate_of_x(&self) -> Row {
        let field = self.field;
        if field.base() != Field::Gf256 || self.degree() != LANES {
            return self.power_of_x(field.order());
        }
        // In characteristic 2, the square of Σ cⱼXʲ is Σ cⱼ²X²ʲ. Five squarings lead from X⁸ to X²⁵⁶.
        let upper = self.multiples(&self.wrap, LANES - 1);
        (0..5).fold(self.wrap.clone(), |power, _| {
            let (squares, mut square) = (field.multiply(&power, &power), field.zero(LANES));
            (0..LANES / 2).for_each(|j| square.set(2 * j, squares.at(j)));
            field.add(
                &mut square,
                (LANES / 2..LANES).map(|j| squares.at(j) * &upper[2 * j - LANES]),
            );
            square
        })
    }

    /// `residue` at the value whose [`Self::powers`] these are.
    pub fn substitute(&self, residue: &Row, powers: &[Row]) -> Row {
        let mut value = self.field.zero(self.degree());
        value.set(0, residue.at(0));
        self.field.add(&mut value, powers.iter().zip(1..).map(|(power, j)| residue.at(j) * power));
        value
    }

    pub fn power_of_x(&self, exponent: usize) -> Row {
        match exponent {
            _ if exponent < self.degree() => self.field.unit(self.degree(), exponent),
            _ if exponent == self.degree() => self.wrap.clone(),
            _ if exponent % 2 == 1 || exponent < 2 * self.degree() => {
                self.times_x(&self.power_of_x(exponent - 1))
            }
            _ => {
                let half = self.power_of_x(exponent / 2);
                self.multiply(&half, &half)
            }
        }
    }

    /// The powers of `residue` from 1 to d − 1.
    pub fn powers(&self, residue: &Row) -> Vec<Row> {
        let times = self.multiples(residue, self.degree());
        let next = |power: &Row| self.field.combine(power, &times);
        let mut table = Vec::with_capacity(self.degree());
        (1..self.degree())
            .for_each(|_| table.push(table.last().map_or_else(|| residue.clone(), next)));
        table
    }

    /// The residues modulo gcd(p, `residue`), unless that is one.
    ///
    /// Both polynomials are kept with their leading terms in the last place, so a step of Euclid's
    /// algorithm is one sum, with no inversion.
    pub fn common_factor(&self, residue: &Row) -> Option<Self> {
        let (field, top) = (self.field, self.degree());
        let (mut a, mut b) = (self.wrap.part(0..top + 1), residue.part(0..top + 1));
        field.add_constant(&mut a, top, field.base().minus_one());
        let (mut a_degree, mut b_degree) = (top, top);
        // Public: in a large field, the degrees follow from that of the result.
        while b_degree > 0 {
            b.shift();
            b_degree -= 1;
            if b.last().is_zero_vartime() {
                continue;
            }
            if b_degree == 0 {
                return None;
            }
            if b_degree < a_degree {
                mem::swap(&mut a, &mut b);
                mem::swap(&mut a_degree, &mut b_degree);
            }
            b = field.sum([a.last() * &b, -(b.last() * &a)]);
        }
        let scale = field.invert(&a.part(top..top + 1));
        Some(Self { field, wrap: field.sum([-(scale.at(0) * &a.part(top - a_degree..top))]) })
    }
}
