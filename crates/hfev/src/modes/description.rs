//! Writing the definition of an HFEv- set.

use core::fmt;

use scheme::{Describe, write_list};

use super::Scheme;
use crate::Rule;

impl Describe for Scheme {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        let numbers = &self.parameters;
        let (degree, field) = (numbers.degree_before_sparsity(), numbers.field());
        let (n, delta, vinegar) = (field.degree(), numbers.delta(), numbers.vinegar());
        write!(out, "hfev level={level} degree={degree} n={n} delta={delta} vinegar={vinegar}")?;
        write!(out, " iterations={}", numbers.mode().iterations())?;
        if gf2n::Field::standard(n) != Ok(*field) {
            write_list("modulus", field.taps()[1..].iter().rev().copied(), out)?;
        }
        let counts = [
            ("sparse", numbers.sparsity()),
            ("projection", numbers.projection()),
            ("dual-mode", self.dual_mode().map_or(0, |mode| mode.combinations())),
        ];
        for (name, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            write!(out, " {name}={count}")?;
        }
        let switches = [
            ("salted", self.is_salted()),
            ("separated", self.is_separated),
            ("round2", numbers.rule() == Rule::Round2),
        ];
        switches.into_iter().filter(|on| on.1).try_for_each(|(name, _)| write!(out, " {name}=true"))
    }
}
