//! Turning scalars into the byte maps that multiply by them.

use simd::{Simd, window_mut};

use super::masks;
use crate::Field;

/// The most words that the tables for all lanes of a register take, on any back end.
const LANE_TABLE_WORDS: usize = 16;

/// A fixed map that is linear in the bits of a byte. Its table is repeated for each lane.
#[derive(Clone, Copy)]
pub struct ByteMap([u64; LANE_TABLE_WORDS]);

impl ByteMap {
    /// The linear map that sends bit i to `images[i]`.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, images: [u8; 8]) -> Self {
        let mut tables = [0; LANE_TABLE_WORDS];
        simd.byte_maps(simd.splat(u64::from_le_bytes(images)), &mut tables);
        Self(tables)
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, bytes: S::Vector) -> S::Vector {
        simd.map_bytes_once(&self.0, bytes)
    }
}

/// The byte map that multiplies packed elements by t. It is called *doubling* because t is the byte 2.
#[derive(Clone, Copy)]
pub struct Doubling(Field, ByteMap);

impl Doubling {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, field: Field) -> Self {
        let images = match field {
            Field::Gf16 => [0x02, 0x04, 0x08, 0x03, 0x20, 0x40, 0x80, 0x30],
            Field::Gf256 => [0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b],
        };
        Self(field, ByteMap::new(simd, images))
    }

    /// Makes a byte map for each byte of a register, and writes the tables of the first `count`, rounded up to
    /// eight. They start `stride` words apart.
    ///
    /// Each map commutes with multiplication by t. `images` has its values at the bytes 0x01 and 0x10, and
    /// doubling those gives its values at the other six bits. Over GF(256), 0x10 is t⁴, so the second value is
    /// ignored.
    #[inline(always)]
    pub fn tabulate<S: Simd>(
        &self,
        simd: S,
        images: [S::Vector; 2],
        count: usize,
        stride: usize,
        tables: &mut [u64],
    ) {
        let (Self(field, doubling), words) = (self, S::BYTE_MAP_WORDS);
        if const { !S::HAS_SHUFFLES } {
            return masks::tabulate(simd, *field, images, count, stride, tables);
        }
        let mut bits = [images[0]; 8];
        for bit in 1..8 {
            let is_given = bit == 4 && *field == Field::Gf16;
            bits[bit] = if is_given { images[1] } else { doubling.apply(simd, bits[bit - 1]) };
        }
        // The transposition brings the eight values of map 8l + j together, in lane l of register j.
        let mut made = [[0; LANE_TABLE_WORDS]; 8];
        for (maps, made) in simd.transpose_lane_bytes(bits).into_iter().zip(&mut made) {
            simd.byte_maps(maps, made);
        }
        for (lane, first) in (0..count.div_ceil(8).min(S::LANES)).map(|lane| (lane, 8 * lane)) {
            for (register, made) in made.iter().enumerate() {
                let table = window_mut(tables, (first + register) * stride, words);
                table.copy_from_slice(&made[lane * words..][..words]);
            }
        }
    }
}
