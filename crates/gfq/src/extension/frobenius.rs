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
        let count = if count < self.degree() { count } else { count % self.degree() };
        if count == 0 {
            return row.clone();
        }
        let (image, rest) =
            (self.apply(&self.maps[count.ilog2() as usize], row), count - (1 << count.ilog2()));
        if rest == 0 { image } else { self.frobenius(&image, rest) }
    }

    /// The product of x, σ^`step`(x), σ^(2·`step`)(x), …, with `count` factors.
    pub(super) fn conjugate_product(&self, x: &Row, step: usize, count: usize) -> Row {
        match count {
            0 => self.constant(x.len(), 1),
            1 => x.clone(),
            2 => self.multiply(x, &self.frobenius(x, step)),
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
        let mut index = 0;
        while index + 4 <= len {
            map_elements::<A, 4>(field, table, [degree, len], &row[index..], &mut image[index..]);
            index += 4;
        }
        for index in index..len {
            map_elements::<A, 1>(field, table, [degree, len], &row[index..], &mut image[index..]);
        }
    }
}

/// Maps the first `COUNT` elements of a row, each to a register.
#[inline(always)]
fn map_elements<A: Arithmetic, const COUNT: usize>(
    field: A,
    table: &[u8],
    [degree, len]: [usize; 2],
    row: &[u8],
    image: &mut [u8],
) {
    let mut values = [[0; MAX_WIDTH]; COUNT];
    for at in (0..MAX_WIDTH).step_by(A::WIDTH).take_while(|&at| at < degree) {
        let mut sums = [field.zero(); COUNT];
        for (pair, both) in table.as_chunks::<{ 2 * MAX_WIDTH }>().0.iter().enumerate() {
            let rows = [field.load(&both[at..]), field.load(&both[MAX_WIDTH + at..])];
            let (even, odd) =
                (&row[2 * pair * len..][..COUNT], &row[(2 * pair + 1) * len..][..COUNT]);
            for (i, sum) in sums.iter_mut().enumerate() {
                *sum = field.add_scaled(*sum, rows, &field.factors([even[i], odd[i]]));
            }
        }
        for (value, sum) in values.iter_mut().zip(sums) {
            field.reduce(sum).store_bytes(&mut value[at..]);
        }
    }
    if len == 1 {
        return image[..MAX_WIDTH].copy_from_slice(&values[0]);
    }
    for k in 0..degree.min(MAX_WIDTH) {
        for (own, value) in image[k * len..][..COUNT].iter_mut().zip(&values) {
            *own = value[k];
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
