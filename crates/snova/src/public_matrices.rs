//! The m public matrices side by side, row after row.
//!
//! The stream and the key have them block by block. So the blocks are first split into l *planes*. Plane p has row p of
//! every block, end to end. A row of a matrix is then two runs of one plane: its vinegar columns and its oil columns.

use oil::kernels::{Band, Entries, SLACK, output};
use simd::{Backend, Buffer, Kernel, MAX_LANES, Simd, Vector, window, window_mut};

use crate::{
    PUBLIC_SEED_LEN, Parameters, elements,
    parameters::MAX_BLOCK,
    permutations::FillWide,
    products::{Side, padded_len},
    stream::{self, PIECE_LEN},
};

/// The blocks are split in whole groups of this many, which fill four of the widest registers if l is 4.
const GROUP: usize = 4 * MAX_LANES;

pub struct PublicMatrices {
    pub side: Side,
    /// The padding of a row holds junk.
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
        let (height, m, l) = (parameters.height(), parameters.matrices(), parameters.block());
        let side = Side { matrices: m, height, stride: padded_len(height) };
        let (stream_len, count) =
            (parameters.start_of(m, parameters.vinegar(), false) / 2, m * parameters.n().pow(2));
        let plane_len = count.next_multiple_of(GROUP) * l / 2 + SLACK;

        // This memory holds the blocks first, and the matrices in the end.
        let mut bytes = output((l * plane_len).max(side.layout().len()));
        let pieces = &mut bytes.as_chunks_mut().0[..stream_len.div_ceil(PIECE_LEN)];
        if !backend.run(FillWide { seed: u128::from_le_bytes(*seed), pieces }) {
            stream::fill(seed, 0, pieces);
        }
        bytes[stream_len..][..PIECE_LEN].fill(0);
        bytes[stream_len..][..corners.len()].copy_from_slice(corners);
        let mut planes = Buffer::zeroed(l * plane_len);
        backend.run(Arrange { parameters, bytes: &mut bytes, planes: &mut planes });
        Self { side, bytes }
    }

    pub fn band(&self) -> Band<'_> {
        self.side.layout().band(&self.bytes)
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
    bytes: &'a mut [u8],
    planes: &'a mut [u8],
}

impl Kernel for Arrange<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { parameters, bytes, planes } = self;
        let (l, m, v, o) =
            (parameters.block(), parameters.matrices(), parameters.vinegar(), parameters.oil());
        match l {
            2 => split::<2>(bytes, planes),
            3 => split::<3>(bytes, planes),
            4 if const { S::HAS_SHUFFLES } => split_by_shuffles(simd, bytes, planes),
            4 => split::<4>(bytes, planes),
            _ => split::<MAX_BLOCK>(bytes, planes),
        }

        // Each run spills past its end, where a later one is then written.
        let (plane_len, stride, mut at) = (planes.len() / l, padded_len(parameters.height()), 0);
        let corners = parameters.start_of(m, v, false) / l;
        for row in 0..parameters.n() {
            let [vinegar, oil] =
                [false, true].map(|is_oil| parameters.start_of(0, row, is_oil) / l);
            let (oil, rows) = if row < v { (oil, v) } else { (corners + oil, o) };
            for plane in planes.chunks_exact(plane_len) {
                let (mut vinegar, mut oil) = (vinegar, oil);
                for _ in 0..m {
                    copy(simd, plane, vinegar, v * l, bytes, at);
                    copy(simd, plane, oil, o * l, bytes, at + v * l / 2);
                    (vinegar, oil, at) = (vinegar + rows * v * l, oil + rows * o * l, at + stride);
                }
            }
        }
    }
}

/// Copies `count` elements from element `start` on, in whole registers. A run is often short, so those are narrow.
#[inline(always)]
fn copy<S: Simd>(simd: S, plane: &[u8], start: usize, count: usize, out: &mut [u8], at: usize) {
    let (simd, len, mut place) = (simd.narrow(), 8 * S::Narrow::LANES, 0);
    loop {
        let bytes = window(plane, start / 2 + place, len + 8);
        let mut register = simd.load_bytes(bytes);
        if start % 2 == 1 {
            register = (register >> 4) ^ (simd.load_bytes(&bytes[8..]) << 60);
        }
        register.store_bytes(window_mut(out, at + place, len));
        place += len;
        if 2 * place >= count {
            return;
        }
    }
}

/// Takes two blocks at a time, which give each plane L whole bytes. The second block's row lies L² elements after the
/// first's, and belongs L after it. So a word that is read (L² − L)/2 bytes later has it in the right place.
#[inline(never)]
fn split<const L: usize>(blocks: &[u8], planes: &mut [u8]) {
    let (plane_len, first_row) = (planes.len() / L, u64::from(elements::mask(L)));
    let (groups, later) = ((plane_len - SLACK) / (4 * L), (L * L - L) / 2);
    for (row, plane) in planes.chunks_exact_mut(plane_len).enumerate() {
        let (start, shift) = (row * L / 2, row * L % 2 * 4);
        // Four pairs share the tests of their bounds.
        for group in 0..groups {
            let blocks = window(blocks, start + group * 4 * L * L, 4 * L * L + 8);
            let word = |at: usize| {
                u64::from_le_bytes(*blocks[at..].first_chunk().expect("it fits")) >> shift
            };
            let out = window_mut(plane, group * 4 * L, 3 * L + 8);
            for pair in 0..4 {
                let (first, second) = (word(pair * L * L), word(pair * L * L + later));
                out[pair * L..][..8]
                    .copy_from_slice(&(first & first_row | second & !first_row).to_le_bytes());
            }
        }
    }
}

/// The same for l = 4. A shuffle moves each byte to a place whose remainder by 4 is its plane, and two rounds of
/// unzipping sort the bytes by that remainder.
#[inline(always)]
fn split_by_shuffles<S: Simd>(simd: S, blocks: &[u8], planes: &mut [u8]) {
    let (len, plane_len) = (8 * S::LANES, planes.len() / 4);
    let order = simd.repeat_block(&[0, 2, 4, 6, 1, 3, 5, 7, 8, 10, 12, 14, 9, 11, 13, 15]);
    for at in (0..(plane_len - SLACK) / len).map(|group| group * len) {
        let mut registers = [order; 4];
        for (register, bytes) in
            registers.iter_mut().zip(window(blocks, 4 * at, 4 * len).chunks_exact(len))
        {
            *register = simd.look_up(simd.load_bytes(bytes), order);
        }
        let first = simd.unzip_bytes([registers[0], registers[1]]);
        let second = simd.unzip_bytes([registers[2], registers[3]]);
        for parity in 0..2 {
            for (half, register) in
                simd.unzip_bytes([first[parity], second[parity]]).into_iter().enumerate()
            {
                register.store_bytes(window_mut(planes, (2 * half + parity) * plane_len + at, len));
            }
        }
    }
}
