//! Where the rows of P1 and P2 come from: a stored key, or the AES stream of a public seed.

use simd::{Backend, Buffer};

use super::{Band, Head, Layout, Matrix, SLACK, Stream};
use crate::Shape;

impl<'a> Head<'a> {
    /// Fills `out`, which has their length, with both blocks.
    pub fn write(self, backend: Backend, out: &mut [u8]) {
        match self {
            Self::Stored(bytes) => out.copy_from_slice(bytes),
            Self::Seed(seed) => Stream::new(backend, seed, &[0; 16], out.len()).write(out),
        }
    }

    pub fn source(self, shape: Shape, backend: Backend) -> Source<'a> {
        let form = match self {
            Self::Stored(bytes) => Form::Stored(bytes),
            Self::Seed(seed) => {
                Form::Streamed(Stream::new(backend, seed, &[0; 16], shape.head_len()))
            }
        };
        Source { position: 0, form, window: Buffer::zeroed(0) }
    }
}

/// Reads consecutive matrices, such as P1 and then P2. The caller need not know whether they are stored or come
/// from a seed.
pub struct Source<'a> {
    /// The offset in bytes of the next matrix.
    position: usize,
    form: Form<'a>,
    /// The memory for one band of a stream.
    window: Buffer<u8>,
}

#[allow(clippy::large_enum_variant, reason = "a source lives on the stack, for one operation")]
enum Form<'a> {
    Stored(&'a [u8]),
    Streamed(Stream),
}

/// The most bytes in a band of a stream, so that it stays in the first-level cache. Two rows are always allowed.
const WINDOW: usize = 24 << 10;

impl Source<'_> {
    /// The next matrix, for a [`super::Panel`].
    pub fn next_matrix(&mut self, layout: Layout) -> Matrix<'_> {
        let origin = self.position;
        self.position += layout.len();
        match &self.form {
            Form::Stored(bytes) => Matrix::Stored(layout.band(&bytes[origin..])),
            Form::Streamed(stream) => Matrix::Streamed(stream, origin, layout),
        }
    }

    /// Calls `work` on each band of the next matrix, from the top down. A stored matrix is a single band. A band of
    /// a stream has at most `band_rows` rows, which must be even.
    ///
    /// Every band starts at an even row. Its slice of bytes may go on past its last row.
    pub fn for_each_band(
        &mut self,
        layout: Layout,
        band_rows: usize,
        mut work: impl FnMut(Band<'_>),
    ) {
        let origin = self.position;
        self.position += layout.len();
        let stream = match &self.form {
            Form::Stored(bytes) => return work(layout.band(&bytes[origin..])),
            Form::Streamed(stream) => stream,
        };
        let band_len = WINDOW.clamp(2 * layout.width(), band_rows * layout.width());
        let needed = band_len.min(layout.len()) + 2 * Stream::CHUNK + SLACK;
        if self.window.len() < needed {
            self.window = Buffer::zeroed(needed);
        }
        let mut first = 0;
        while first < layout.rows() {
            // No row is longer than the first.
            let fitting = band_rows.min(band_len / (layout.width() - layout.start(first)));
            let end = layout.rows().min(first + fitting / 2 * 2);
            // The stream comes in whole chunks, and a band can start inside one.
            let (position, len) =
                (origin + layout.offset(first), layout.offset(end) - layout.offset(first));
            let start = position % Stream::CHUNK;
            stream.fill(
                position - start,
                &mut self.window[..(start + len).next_multiple_of(Stream::CHUNK)],
            );
            work(Band { layout, first, end, bytes: &self.window[start..] });
            first = end;
        }
    }
}
