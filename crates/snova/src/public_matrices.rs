//! The m public matrices side by side, row after row. The stream and the key have them block by block.

use oil::kernels::{Entries, Layout, output};
use simd::{Backend, Buffer, Kernel, Simd, Windows};

use crate::{
    PUBLIC_SEED_LEN, Parameters, elements,
    parameters::MAX_BLOCK,
    products::{Side, padded_len},
    stream::{self, PIECE_LEN},
};

pub struct PublicMatrices {
    pub side: Side,
    bytes: Buffer<u8>,
}

impl PublicMatrices {
    /// `corners` is the rest of a public key. If it is empty, the lower right corners are zero.
    pub fn new(
        parameters: &Parameters,
        backend: Backend,
        seed: &[u8; PUBLIC_SEED_LEN],
        corners: &[u8],
    ) -> Self {
        let (height, m) = (parameters.height(), parameters.matrices());
        let side = Side { matrices: m, height, stride: padded_len(height) };
        let stream_len = parameters.start_of(m, parameters.vinegar(), false).div_ceil(2);
        let mut stream = output(stream_len.next_multiple_of(PIECE_LEN));
        stream::fill(seed, 0, &mut stream.as_chunks_mut().0[..stream_len.div_ceil(PIECE_LEN)]);
        let (mut padded, mut bytes) =
            (output(parameters.public_key_len()), output(side.layout().len()));
        padded[..corners.len()].copy_from_slice(corners);
        backend.run(Arrange { parameters, stream: &stream, corners: &padded, out: &mut bytes });
        Self { side, bytes }
    }

    pub fn band(&self) -> oil::kernels::Band<'_> {
        Layout::band(self.side.layout(), &self.bytes)
    }

    /// The rows of one matrix.
    pub fn rows(&self, matrix: usize) -> Entries<'_> {
        let Side { matrices, height, stride } = self.side;
        let bytes = &self.bytes[matrix * stride..];
        Entries { bytes, len: stride, stride: matrices * stride, count: height }
    }
}

struct Arrange<'a> {
    parameters: &'a Parameters,
    stream: &'a [u8],
    corners: &'a [u8],
    out: &'a mut [u8],
}

impl Kernel for Arrange<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { parameters, stream, corners, out } = self;
        let (l, v, stride) =
            (parameters.block(), parameters.vinegar(), padded_len(parameters.height()));
        let width = parameters.matrices() * stride;
        for (row, band) in out.chunks_exact_mut(l * width).take(parameters.n()).enumerate() {
            for matrix in 0..parameters.matrices() {
                for (is_oil, count, left) in [(false, v, 0), (true, parameters.oil(), v * l / 2)] {
                    let source = if is_oil && row >= v { corners } else { stream };
                    let start = parameters.start_of(matrix, row, is_oil);
                    let out = &mut band[matrix * stride + left..];
                    match l {
                        2 => split_blocks::<2>(source, start, count, out, width),
                        3 => split_blocks::<3>(source, start, count, out, width),
                        4 => split_blocks::<4>(source, start, count, out, width),
                        _ => split_blocks::<MAX_BLOCK>(source, start, count, out, width),
                    }
                }
            }
        }
    }
}

/// Copies the rows of `count` blocks, from element `start` on, into rows that start `width` bytes apart. It takes two
/// blocks at a time, which give each row L whole bytes.
#[inline(always)]
fn split_blocks<const L: usize>(
    source: &[u8],
    start: usize,
    count: usize,
    out: &mut [u8],
    width: usize,
) {
    let pairs = Windows::new(source, start / 2, L * L + 8, L * L, count.div_ceil(2));
    for row in 0..L {
        let (first, out) = (start % 2 + row * L, &mut out[row * width..]);
        for (index, out) in out.as_chunks_mut::<L>().0[..count / 2].iter_mut().enumerate() {
            let [low, high] =
                [first, first + L * L].map(|at| u64::from(elements::read(pairs.get(index), at, L)));
            out.copy_from_slice(&(low | high << (4 * L)).to_le_bytes()[..L]);
        }
        if count % 2 == 1 {
            let last = elements::read(pairs.get(count / 2), first, L).to_le_bytes();
            out[count / 2 * L..][..L.div_ceil(2)].copy_from_slice(&last[..L.div_ceil(2)]);
        }
    }
}
