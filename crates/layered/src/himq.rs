//! HiMQ-3's central map, from section 1 of *HiMQ-3: A High Speed Signature Scheme based on Multivariate
//! Quadratic Equations*. Its variant HiMQ-3F is from section 5.1.
//!
//! Three misprints in the paper are corrected here. `misprints.md` lists them. With
//! two of them signing would still work, so tests check the ranks of the equations, which they lower.
//!
//! Variables count from 1, and variable 0 is the constant 1.

use alloc::vec::Vec;

use gfq::Field;
use mq::small::QuadraticMap;
use trapdoor::{Xof, small::ReadElements};

use crate::{Parameters, Scheme};

/// Draws the coefficients of one equation.
struct Equation<'a> {
    central: &'a mut QuadraticMap,
    stream: &'a mut Xof,
    index: usize,
}

impl Equation<'_> {
    /// Draws the coefficient of xᵢxⱼ, which may be zero.
    fn any(&mut self, i: usize, j: usize) {
        let coefficient = &mut self.central.coefficient_mut(i, j)[self.index..=self.index];
        self.stream.read_elements(Field::Gf256, coefficient);
    }

    /// Draws a nonzero coefficient of xᵢxⱼ.
    fn nonzero(&mut self, i: usize, j: usize) {
        self.central.coefficient_mut(i, j)[self.index] = self.stream.read_nonzero(Field::Gf256);
    }

    /// Draws a term for every product of two of the `len` variables after `start`.
    fn dense(&mut self, start: usize, len: usize) {
        for j in start + 1..=start + len {
            (start + 1..=j).for_each(|i| self.any(i, j));
        }
    }

    /// Draws one term for each of the first `count` variables. Their partners are the `len` variables
    /// after `start`, taken in turn and wrapping around. The first `shift` partners are skipped.
    fn band(&mut self, count: usize, shift: usize, start: usize, len: usize) {
        (1..=count).for_each(|j| self.nonzero(j, start + 1 + (shift + j - 1) % len));
    }

    /// Draws term `i` of a cycle: the product of variable `i` and the next one, among the `len` variables
    /// after `start`.
    fn link(&mut self, i: usize, start: usize, len: usize) {
        self.nonzero(start + i, start + 1 + i % len);
    }
}

/// Draws the three layers: two cycles, and an oil layer.
pub fn read(parameters: &Parameters, central: &mut QuadraticMap, stream: &mut Xof) {
    let sizes: Vec<usize> = parameters.layers().collect();
    let (v, o1, o2, o3) = (parameters.vinegar(), sizes[0], sizes[1], sizes[2]);
    let (v1, v2, dense) = (v + o1, v + o1 + o2, parameters.scheme() == Scheme::Himq3f);
    let mut equation = Equation { central, stream, index: 0 };
    for i in 1..=o1 {
        if dense {
            equation.dense(0, v);
        } else {
            equation.band(v, i, 0, v);
        }
        equation.link(i, v, o1);
        equation.index += 1;
    }
    for i in 1..=o2 {
        if dense {
            (v + 1..=v1).for_each(|b| (1..=v).for_each(|a| equation.any(a, b)));
        } else {
            equation.band(v, i, v, o1);
        }
        equation.link(i, v1, o2);
        equation.index += 1;
    }
    for i in 1..=o3 {
        equation.dense(v, o1);
        equation.band(v1, i, v1, o2);
        equation.band(v2, i, v2, o3);
        equation.nonzero(0, o1 + o2 + i);
        equation.index += 1;
    }
}
