//! The Frobenius map, and what follows from it.

use alloc::vec::Vec;

use simd::{Buffer, Vector};

use super::{Extension, Row};
use crate::{Arithmetic, FieldKernel, MAX_WIDTH};

/// A linear map of the field, as the images of 1, t, t², …, each padded to a register.
pub(super) struct Automorphism(Buffer<u8>);

impl Extension {
    /// σ, σ², σ⁴, …, as far as the degree.
    pub(super) fn automorphisms(&self) -> Vec<Automorphism> {
        let (mut maps, mut image) = (Vec::new(), self.power(&self.generator(), self.order()));
        while 1 << maps.len() < self.degree() {
            let mut table = Buffer::zeroed(self.degree().next_multiple_of(2) * MAX_WIDTH);
            let mut power = self.constant(1, 1);
            for row in table.chunks_exact_mut(MAX_WIDTH).take(self.degree()) {
                power.write(row);
                power = self.multiply(&power, &image);
            }
            let map = Automorphism(table);
            image = self.apply(&map, &image);
            maps.push(map);
        }
        maps
    }

    fn apply(&self, map: &Automorphism, row: &Row) -> Row {
        let mut image = self.zero(row.len());
        self.engine.run(Apply { degree: self.degree(), table: &map.0, row, image: &mut image });
        image
    }

    /// Each element to the power q^`count`.
    pub fn frobenius(&self, row: &Row, count: usize) -> Row {
        let count = count % self.degree();
        let maps = self.maps.iter().enumerate().filter(|(bit, _)| count >> bit & 1 == 1);
        maps.fold(None, |image: Option<Row>, (_, map)| {
            Some(self.apply(map, image.as_ref().unwrap_or(row)))
        })
        .unwrap_or_else(|| row.clone())
    }

    /// The product of x, σ^`step`(x), σ^(2·`step`)(x), …, with `count` factors.
    pub(super) fn conjugate_product(&self, x: &Row, step: usize, count: usize) -> Row {
        match count {
            0 => self.constant(x.len(), 1),
            1 => x.clone(),
            _ if count % 2 == 1 => {
                let rest = self.conjugate_product(x, step, count - 1);
                self.multiply(x, &self.frobenius(&rest, step))
            }
            _ => {
                let half = self.conjugate_product(x, step, count / 2);
                self.multiply(&half, &self.frobenius(&half, step * count / 2))
            }
        }
    }

    /// The inverse of a single element, and zero for zero.
    pub fn invert(&self, x: &Row) -> Row {
        assert_eq!(x.len(), 1);
        let others = self.frobenius(&self.conjugate_product(x, 1, self.degree() - 1), 1);
        let mut norm = self.multiply(x, &others);
        let start = norm.start();
        self.engine.run(InvertBase { order: self.order(), elements: &mut norm.bytes[start..] });
        self.multiply(&norm, &others)
    }
}

struct Apply<'a> {
    degree: usize,
    table: &'a [u8],
    row: &'a Row,
    image: &'a mut Row,
}

impl FieldKernel for Apply<'_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Arithmetic>(self, field: A) {
        let Self { degree, table, row, image } = self;
        let (len, start) = (row.len(), row.start());
        let (row, image) = (&row.bytes[start..], &mut image.bytes[start..]);
        for index in 0..len {
            let mut value = [0; MAX_WIDTH];
            for at in (0..degree).step_by(A::WIDTH) {
                let mut sum = field.zero();
                for (pair, both) in table.as_chunks::<{ 2 * MAX_WIDTH }>().0.iter().enumerate() {
                    let own = 2 * pair * len + index;
                    let rows = [field.load(&both[at..]), field.load(&both[MAX_WIDTH + at..])];
                    sum = field.add_scaled(sum, rows, &field.factors([row[own], row[own + len]]));
                }
                field.reduce(sum).store_bytes(&mut value[at..]);
            }
            for (k, &coefficient) in value[..degree].iter().enumerate() {
                image[k * len + index] = coefficient;
            }
        }
    }
}

/// Inverts the first register of elements of the base field.
struct InvertBase<'a> {
    order: usize,
    elements: &'a mut [u8],
}

impl FieldKernel for InvertBase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Arithmetic>(self, field: A) {
        field.power(field.load(self.elements), self.order - 2).store_bytes(self.elements);
    }
}
