//! Gauss-Jordan elimination by columns, in constant time. `oil.md` derives it.

mod arithmetic;
mod subfield;

use arithmetic::{Arithmetic, Bytewise, Logarithmic, Masking};
use simd::{Backend, Buffer, Kernel, Simd, Vector, secret};

use super::{Entries, MAX_REGISTER, band::load_padded};
use crate::Field;

/// The bytes in a block of a register. That is how many rows of a column one block holds.
const BLOCK: usize = 16;
/// The most blocks in a column. A row's index must fit in a byte, with one value left for [`NO_ROW`].
const MAX_HEIGHT: usize = 12;
const NO_ROW: u8 = 0xff;

static ROW_INDICES: [u8; MAX_HEIGHT * BLOCK] = {
    let (mut bytes, mut index) = ([0; _], 0);
    while index < bytes.len() {
        bytes[index] = index as u8;
        index += 1;
    }
    bytes
};

/// Solves A·x = b by Gauss-Jordan elimination, and writes x to `solution`, one element to a byte.
///
/// `columns` holds the packed columns of A, and then b. A must have no more rows than columns.
///
/// Returns all ones if A has full rank, and zero otherwise. If a column depends on those to its left, its
/// unknown is set to zero.
pub fn solve(field: Field, backend: Backend, columns: Entries<'_>, solution: &mut [u8]) -> u64 {
    let rows = columns.len * field.per_byte();
    assert!(solution.len() + 1 == columns.count && rows <= solution.len().min(MAX_HEIGHT * BLOCK));
    backend.run(Solve { field, columns, solution })
}

struct Solve<'a> {
    field: Field,
    columns: Entries<'a>,
    solution: &'a mut [u8],
}

impl Kernel for Solve<'_> {
    type Output = u64;
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        if const { S::HAS_GFNI } {
            self.run_with::<S, Bytewise>(simd)
        } else if const { S::HAS_SHUFFLES } {
            self.run_with::<S, Logarithmic>(simd)
        } else {
            self.run_with::<S, Masking>(simd)
        }
    }
}

impl Solve<'_> {
    /// Each arm inlines its own copy of the elimination. For the published sets, the field and the height
    /// are then constants, which makes it about twice as fast.
    #[inline(always)]
    fn run_with<S: Simd, A: Arithmetic<S>>(self, simd: S) -> u64 {
        let height = (self.columns.len * self.field.per_byte()).div_ceil(BLOCK);
        match (self.field, height) {
            (Field::Gf16, _) if const { !S::HAS_SHUFFLES } => {
                self.eliminate::<S, A>(simd, Field::Gf16, height)
            }
            (_, _) if const { !S::HAS_SHUFFLES } => {
                self.eliminate::<S, A>(simd, Field::Gf256, height)
            }
            // Here too few registers are left for a column.
            (field, _) if const { S::LANES * S::REGISTERS < 64 } => {
                self.eliminate::<S, A>(simd, field, height)
            }
            (Field::Gf256, 3) => self.eliminate::<S, A>(simd, Field::Gf256, 3),
            (Field::Gf256, 5) => self.eliminate::<S, A>(simd, Field::Gf256, 5),
            (Field::Gf256, 6) => self.eliminate::<S, A>(simd, Field::Gf256, 6),
            (Field::Gf16, 4) => self.eliminate::<S, A>(simd, Field::Gf16, 4),
            (Field::Gf16, 5) => self.eliminate::<S, A>(simd, Field::Gf16, 5),
            (Field::Gf16, 7) => self.eliminate::<S, A>(simd, Field::Gf16, 7),
            (Field::Gf16, 9) => self.eliminate::<S, A>(simd, Field::Gf16, 9),
            (field, _) => self.eliminate::<S, A>(simd, field, height),
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn eliminate<S: Simd, A: Arithmetic<S>>(self, simd: S, field: Field, height: usize) -> u64 {
        let (Self { columns, solution, .. }, arithmetic) = (self, A::new(simd, field));
        let (len, unknowns) = (8 * S::LANES, solution.len());
        let mut matrix = arrange::<S>(simd, field, columns, height);
        for register in matrix.chunks_exact_mut(len) {
            arithmetic.import(simd, simd.load_bytes(register)).store_bytes(register);
        }

        let (mut search, mut pivots) =
            (Search::new(simd, height), [0; MAX_UNKNOWNS + MAX_REGISTER]);
        let (mut column, mut operands) =
            ([simd.splat(0); MAX_HEIGHT], [arithmetic.operand(simd, simd.splat(0)); MAX_HEIGHT]);
        let (column, operands) = (&mut column[..height], &mut operands[..height]);
        for step in 0..unknowns {
            let blocks = &matrix[place::<S>(step / field.per_byte(), height)..];
            for (block, elements) in column.iter_mut().enumerate() {
                *elements = simd.repeat_block(&blocks[block * len..]);
                if field == Field::Gf16 {
                    *elements = arithmetic.half(simd, *elements, step % 2);
                }
            }
            // Later steps overwrite all but the first byte.
            search.choose_pivot(simd, column).store_bytes(&mut pivots[step..]);

            let inverse = arithmetic.invert(simd, search.pivot_row_of(simd, column));
            let inverse = arithmetic.factor(simd, inverse);
            for block in 0..height {
                let elements = column[block] ^ (search.masks[block] & every_byte(simd, 1));
                let quotients =
                    arithmetic.times(simd, &inverse, arithmetic.operand(simd, elements));
                operands[block] = arithmetic.operand(simd, quotients);
            }

            let first_bundle = (step + 1) / field.per_byte() / (len / BLOCK);
            for bundle in matrix[first_bundle * height * len..].chunks_exact_mut(height * len) {
                let mut elements = simd.splat(0);
                for (register, &mask) in bundle.chunks_exact(len).zip(&search.masks) {
                    elements ^= simd.load_bytes(register) & mask;
                }
                let factor = arithmetic.factor(simd, simd.spread_in_blocks(elements, search.index));
                for (register, &operand) in bundle.chunks_exact_mut(len).zip(&*operands) {
                    let term = arithmetic.times(simd, &factor, operand);
                    (simd.load_bytes(register) ^ term).store_bytes(register);
                }
            }
        }

        let found = pivots[..unknowns].iter().map(|&row| secret::nonzero_mask(row ^ NO_ROW) & 1);
        let missing = found.fold((columns.len * field.per_byte()) as u64, u64::wrapping_sub);

        // Each unknown is now the element of b in the row of its pivot.
        let right_side = &matrix[place::<S>(unknowns / field.per_byte(), height)..];
        for rows in pivots[..unknowns.next_multiple_of(len)].chunks_exact_mut(len) {
            let (indices, mut values) = (simd.load_bytes(rows), simd.splat(0));
            for block in 0..height {
                let other_block = (indices ^ row_indices(simd, block)) & every_byte(simd, 0xf0);
                let elements = simd.repeat_block(&right_side[block * len..]);
                values ^= simd.look_up(elements, indices & every_byte(simd, 15))
                    & zero_masks(simd, other_block);
            }
            values = arithmetic.export(simd, values);
            if field == Field::Gf16 {
                values = (values >> (unknowns as u32 % 2 * 4)) & every_byte(simd, 15);
            }
            values.store_bytes(rows);
        }
        solution.copy_from_slice(&pivots[..unknowns]);
        secret::zero_mask(missing)
    }
}

/// The most columns of A.
const MAX_UNKNOWNS: usize = 512;

/// Where a column of bytes starts. A *bundle* has as many columns as a register has blocks, and is `height`
/// registers. Register i of a bundle holds block i of each of its columns.
#[inline(always)]
fn place<S: Simd>(column: usize, height: usize) -> usize {
    let per_bundle = 8 * S::LANES / BLOCK;
    (column / per_bundle * per_bundle * height + column % per_bundle) * BLOCK
}

/// Copies the columns into bundles, with a byte for each row and zeros below the last row.
///
/// Over GF(16), two columns share their bytes. A block then has eight even rows and then eight odd ones, which is
/// quicker to arrange. The order of the rows does not affect the solution.
#[inline(always)]
fn arrange<S: Simd>(simd: S, field: Field, columns: Entries<'_>, height: usize) -> Buffer<u8> {
    let (len, count) = (8 * S::LANES, field.packed_len(columns.count));
    let mut matrix = Buffer::zeroed(count.next_multiple_of(len / BLOCK) * height * BLOCK);
    let mut halves = [[0; MAX_HEIGHT * BLOCK]; 2];
    for column in 0..count {
        // If the number of columns is odd, the last is paired with itself.
        let first = column * field.per_byte();
        let starts = [first, (first + 1).min(columns.count - 1)].map(|at| at * columns.stride);
        for at in (0..height * BLOCK / field.per_byte()).step_by(len) {
            let mask = super::band::prefix_mask(simd, columns.len - at);
            let mut registers = [load_padded(simd, columns.bytes, starts[0] + at) & mask; 2];
            if field == Field::Gf16 {
                registers[1] = load_padded(simd, columns.bytes, starts[1] + at) & mask;
                registers = simd.swap_nibbles(registers);
                registers[1].store_bytes(&mut halves[1][at..]);
            }
            registers[0].store_bytes(&mut halves[0][at..]);
        }
        let blocks = &mut matrix[place::<S>(column, height)..];
        for block in 0..height {
            let out = &mut blocks[block * len..][..BLOCK];
            if field == Field::Gf16 {
                out[..8].copy_from_slice(&halves[0][8 * block..][..8]);
                out[8..].copy_from_slice(&halves[1][8 * block..][..8]);
            } else {
                out.copy_from_slice(&halves[0][BLOCK * block..][..BLOCK]);
            }
        }
    }
    matrix
}

/// The search for pivots, and the row of the latest one. That row is secret, so it is never an address.
struct Search<S: Simd> {
    /// The index of each row that no step has used, and [`NO_ROW`] for the others.
    unused: [S::Vector; MAX_HEIGHT],
    /// All ones in the pivot's row, and zero elsewhere.
    masks: [S::Vector; MAX_HEIGHT],
    /// The place of that row in its block, in every byte.
    index: S::Vector,
}

impl<S: Simd> Search<S> {
    #[inline(always)]
    fn new(simd: S, height: usize) -> Self {
        let zeros = [simd.splat(0); MAX_HEIGHT];
        let mut search = Self { unused: zeros, masks: zeros, index: simd.splat(0) };
        for block in 0..height {
            search.unused[block] = row_indices(simd, block);
        }
        search
    }

    /// Takes the first unused row in which `column` is not zero. Returns its index, or [`NO_ROW`], in every byte.
    #[inline(always)]
    fn choose_pivot(&mut self, simd: S, column: &[S::Vector]) -> S::Vector {
        let mut row = every_byte(simd, NO_ROW);
        for (&elements, &unused) in column.iter().zip(&self.unused) {
            row = simd.min_bytes(row, or(unused, zero_masks(simd, elements)));
        }
        // These leave the minimum of each word in its first byte.
        for bits in [32, 16, 8] {
            row = simd.min_bytes(row, row >> bits);
        }
        let mut words = [row; 2];
        for (word, minimum) in words.iter_mut().enumerate() {
            let mask = simd.repeat_block(&(0xffu128 << (64 * word)).to_le_bytes());
            *minimum = simd.spread_in_blocks(row & mask, every_byte(simd, 8 * word as u8));
        }
        let row = simd.min_bytes(words[0], words[1]);

        for block in 0..column.len() {
            self.masks[block] = zero_masks(simd, row ^ row_indices(simd, block));
            self.unused[block] = or(self.unused[block], self.masks[block]);
        }
        self.index = row & every_byte(simd, 15);
        row
    }

    /// Fills each block with the element that its column has in the pivot's row. Without a pivot, that is zero.
    #[inline(always)]
    fn pivot_row_of(&self, simd: S, columns: &[S::Vector]) -> S::Vector {
        let mut elements = simd.splat(0);
        for (&register, &mask) in columns.iter().zip(&self.masks) {
            elements ^= register & mask;
        }
        simd.spread_in_blocks(elements, self.index)
    }
}

#[inline(always)]
fn row_indices<S: Simd>(simd: S, block: usize) -> S::Vector {
    simd.repeat_block(&ROW_INDICES[block * BLOCK..])
}

#[inline(always)]
fn every_byte<S: Simd>(simd: S, byte: u8) -> S::Vector {
    simd.splat(u64::from_ne_bytes([byte; 8]))
}

/// All ones in each byte that is zero, and zero in the others.
///
/// The constant is hidden from the compiler. It would otherwise use AVX-512's mask registers, which make each step
/// of the elimination take twice as long.
#[inline(always)]
fn zero_masks<S: Simd>(simd: S, bytes: S::Vector) -> S::Vector {
    let ones = simd.splat(secret::mask(1));
    simd.add_bytes(simd.min_bytes(bytes, ones & every_byte(simd, 1)), ones)
}

#[inline(always)]
fn or<V: Vector>(a: V, b: V) -> V {
    a ^ b ^ (a & b)
}
