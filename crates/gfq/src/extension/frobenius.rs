//! The Frobenius map, and what follows from it.

use alloc::vec::Vec;

use simd::{Buffer, Vector};

use super::{Extension, Row, Storage, WorkRow, Workspace, row::Layout};
use crate::{Arithmetic, FieldKernel, MAX_WIDTH};

/// A linear map of the field, as the images of 1, t, t², …, each padded to a register.
pub(super) struct Automorphism(Buffer<u8>);

impl Extension {
    /// σ, σ², σ⁴, …, as far as the degree.
    pub(super) fn automorphisms(&self) -> Vec<Automorphism> {
        self.with_workspace(4, 1, |work| {
            let mut image = work.power(&work.copy(&self.generator()), self.order());
            let mut maps = Vec::new();
            while 1 << maps.len() < self.degree() {
                let mut table = Buffer::zeroed(self.degree().next_multiple_of(2) * MAX_WIDTH);
                let mut power = work.constant(1, 1);
                for row in table.chunks_exact_mut(MAX_WIDTH).take(self.degree()) {
                    power.write(row);
                    power = work.multiply(&power, &image);
                }
                let map = Automorphism(table);
                image = work.apply(&map, &image);
                maps.push(map);
            }
            maps
        })
    }

    /// It is not generic, so that the kernel is compiled once, in this crate.
    fn apply(&self, map: &Automorphism, layout: Layout, row: &[u8], image: &mut [u8]) {
        self.engine.run(Apply { layout, table: &map.0, row, image });
    }
}

impl<'w> Workspace<'w> {
    fn apply(self, map: &Automorphism, row: &Row<impl Storage>) -> WorkRow<'w> {
        let mut image = self.zero(row.len());
        self.field.apply(map, image.layout, &row.bytes, &mut image.bytes);
        image
    }

    /// See [`Extension::frobenius`].
    pub fn frobenius(self, row: &Row<impl Storage>, count: usize) -> WorkRow<'w> {
        let degree = self.field.degree();
        let count = if count < degree { count } else { count % degree };
        let Some(top) = count.checked_ilog2() else { return self.copy(row) };
        let (image, rest) = (self.apply(&self.field.maps[top as usize], row), count - (1 << top));
        if rest == 0 { image } else { self.frobenius(&image, rest) }
    }

    /// The product of x, σ^`step`(x), σ^(2·`step`)(x), …, with `count` factors.
    pub(super) fn conjugate_product(
        self,
        x: &WorkRow<'w>,
        step: usize,
        count: usize,
    ) -> WorkRow<'w> {
        match count {
            0 => self.constant(x.len(), 1),
            1 => self.copy(x),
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

    /// See [`Extension::invert`].
    pub fn invert(self, x: &WorkRow<'w>) -> WorkRow<'w> {
        assert_eq!(x.len(), 1);
        let field = self.field;
        let others = self.frobenius(&self.conjugate_product(x, 1, field.degree() - 1), 1);
        let mut norm = self.multiply(x, &others);
        let start = norm.start();
        field.engine.run(InvertBase { order: field.order(), elements: &mut norm.bytes[start..] });
        self.multiply(&norm, &others)
    }
}

struct Apply<'a> {
    layout: Layout,
    table: &'a [u8],
    row: &'a [u8],
    image: &'a mut [u8],
}

impl FieldKernel for Apply<'_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Arithmetic>(self, field: A) {
        let Self { layout: Layout { degree, len, start }, table, row, image } = self;
        let (row, image) = (&row[start..], &mut image[start..]);
        if len == 1 {
            return map_single(field, table, degree, row, image);
        }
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

/// Maps a row of one element, whose coefficients are neighbours and so need no gathering.
#[inline(always)]
fn map_single<A: Arithmetic>(field: A, table: &[u8], degree: usize, row: &[u8], image: &mut [u8]) {
    for at in (0..MAX_WIDTH).step_by(A::WIDTH).take_while(|&at| at < degree) {
        let mut sum = field.zero();
        for (both, &pair) in table.as_chunks::<{ 2 * MAX_WIDTH }>().0.iter().zip(row.as_chunks().0)
        {
            let rows = [field.load(&both[at..]), field.load(&both[MAX_WIDTH + at..])];
            sum = field.add_scaled(sum, rows, &field.factors(pair));
        }
        field.reduce(sum).store_bytes(&mut image[at..]);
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
