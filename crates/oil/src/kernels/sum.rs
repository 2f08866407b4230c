//! A running sum of registers, each multiplied by the scalar of a table.

use simd::Simd;

use super::masks::{Planes, join};
use crate::Field;

pub trait Sum<S: Simd>: Copy {
    fn zero(simd: S) -> Self;

    fn add(&mut self, simd: S, table: &[u64], register: S::Vector);

    fn total(self, simd: S, field: Field) -> S::Vector;
}

/// For tables that are byte maps.
#[derive(Clone, Copy)]
pub struct Mapped<S: Simd>(S::Vector);

impl<S: Simd> Sum<S> for Mapped<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self(simd.splat(0))
    }

    #[inline(always)]
    fn add(&mut self, simd: S, table: &[u64], register: S::Vector) {
        self.0 ^= simd.map_bytes_once(table, register);
    }

    #[inline(always)]
    fn total(self, _: S, _: Field) -> S::Vector {
        self.0
    }
}

/// For tables of [masks](super::masks). One pass is enough for a single scalar of GF(16).
#[derive(Clone, Copy)]
pub struct Masked<S: Simd, const PASSES: usize>([Planes<S>; PASSES]);

impl<S: Simd, const PASSES: usize> Sum<S> for Masked<S, PASSES> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self([Planes::zero(simd); PASSES])
    }

    #[inline(always)]
    fn add(&mut self, simd: S, table: &[u64], register: S::Vector) {
        for (pass, planes) in self.0.iter_mut().enumerate() {
            planes.add(simd, &table[4 * pass..], register);
        }
    }

    #[inline(always)]
    fn total(self, simd: S, field: Field) -> S::Vector {
        match self.0[..] {
            [first, second] => {
                join(simd, field, [first.total(simd, field), second.total(simd, field)])
            }
            _ => self.0[0].total(simd, field),
        }
    }
}

/// Work with tables of single scalars, which is compiled for the kind of sum that suits the back end and the field.
pub trait ScalarWork: Sized {
    fn run_with<S: Simd, T: Sum<S>>(self, simd: S, field: Field);

    #[inline(always)]
    fn run_for<S: Simd>(self, simd: S, field: Field) {
        if const { S::HAS_SHUFFLES } {
            return self.run_with::<S, Mapped<S>>(simd, field);
        }
        match field {
            Field::Gf16 => self.run_with::<S, Masked<S, 1>>(simd, Field::Gf16),
            Field::Gf256 => self.run_with::<S, Masked<S, 2>>(simd, Field::Gf256),
        }
    }
}
