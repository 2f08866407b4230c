//! Computing the public key: steps 5 to 7 of Algorithm 1 in the paper. `public_map.md` derives the
//! method.

mod dot;
mod polar;
mod vinegar;

use alloc::vec::Vec;
use core::{hint::black_box, ops::Range};

use mq::{__private::Encoder, LinearMap, QuadraticMap, QuadraticMapBuilder};
use simd::Backend;

use crate::SecretKey;
use polar::Polar;

impl SecretKey {
    /// The public key.
    pub fn public_map(&self, backend: Backend) -> QuadraticMap {
        let shape = self.parameters().shape();
        // This allocation only tunes glibc's allocator. glibc returns memory to the kernel once the
        // unused amount is twice the largest block that was ever freed. A key and a copy of it just pass
        // that limit, so each new key would pay for page faults on both. Freeing one larger block, which
        // is never touched, raises the limit.
        drop(black_box(Vec::<u8>::with_capacity(2 * shape.encoded_len())));
        let mut builder = QuadraticMapBuilder::new(shape);
        compose(self, backend, &mut |words, stride, count| builder.extend(words, stride, count));
        builder.finish()
    }

    /// Overwrites `out` with the encoding of [`Self::public_map`], and needs no other buffer of that
    /// size. Panics unless `out` has [`mq::Shape::encoded_len`] bytes.
    ///
    #[doc = include_str!("public_map.md")]
    pub fn write_public_map(&self, backend: Backend, out: &mut [u8]) {
        assert_eq!(out.len(), self.parameters().shape().encoded_len(), "wrong public key length");
        let mut encoder = Encoder::new(backend, self.parameters().shape());
        compose(self, backend, &mut |words, stride, count| {
            encoder.extend(out, words, stride, count)
        });
        encoder.finish(out);
    }
}

/// Passes on the coefficients of P, one stage of rows at a time. `put` takes the arguments of
/// [`QuadraticMapBuilder::extend`].
fn compose(key: &SecretKey, backend: Backend, put: &mut dyn FnMut(&[u64], usize, usize)) {
    let shape = key.parameters().shape();
    let (mut polar, mut stage) = Polar::new(key, backend);
    let mix = LinearMap::new(backend, &key.t.forward, shape.equations());
    let (stride, mut next) = (stage.stride(), 0);
    while next < shape.variables() {
        // The constant goes before the first row.
        let mut end = usize::from(next == 0);
        let (rows, count) = rows_that_fit(shape.variables(), next, end, stage.capacity());
        polar.write_rows(rows.clone(), &mut stage, count);
        if next == 0 {
            polar.write_constant(&mut stage, end);
        }
        stage.slice(count);
        for i in rows.clone() {
            end += shape.variables() - i;
            polar.add_vinegar_terms(i, &mut stage, end);
        }
        put(stage.mix(&mix, count), stride, count);
        next = rows.end;
    }
}

/// Which rows, from `first` on, fit on a stage that already holds `count` coefficients. Also returns how
/// many it holds with them.
fn rows_that_fit(
    variables: usize,
    first: usize,
    mut count: usize,
    capacity: usize,
) -> (Range<usize>, usize) {
    let mut rows = first..first;
    while rows.end < variables && count + variables - rows.end <= capacity {
        count += variables - rows.end;
        rows.end += 1;
    }
    (rows, count)
}
