//! AES-128 in counter mode by table look-ups, for a CPU with no AES instruction.
//!
//! **The key must be public**, because it chooses addresses. In return, this is several times as fast as AES in
//! constant time.
//!
//! The state is four columns, each a little-endian word. A round takes byte r of column c + r, looks up what it adds
//! to a column, and adds those four words to make column c.

/// The S-box: the inverse in GF(256), and then an affine map.
const SUBSTITUTES: [u8; 256] = {
    // 3 generates the field, and 0xf6 is its inverse.
    let (mut table, mut element, mut inverse) = ([0x63; 256], 1, 1u8);
    loop {
        (element, inverse) = (multiply(element, 3), multiply(inverse, 0xf6));
        let pairs = inverse ^ inverse.rotate_left(1);
        table[element as usize] ^= pairs ^ pairs.rotate_left(2) ^ inverse.rotate_left(4);
        if element == 1 {
            break table;
        }
    }
};

/// The tables of the four rows are rotations of each other. On 32-bit Arm a rotation costs nothing, so one is enough.
const STORED_ROWS: usize = if cfg!(target_arch = "arm") { 1 } else { 4 };

/// What a byte in each row adds to a column, after SubBytes and MixColumns.
static TERMS: [[u32; 256]; STORED_ROWS] = {
    let (mut tables, mut index) = ([[0; 256]; STORED_ROWS], 0);
    while index < 256 * STORED_ROWS {
        let (row, byte) = (index / 256, SUBSTITUTES[index % 256]);
        let column = u32::from_le_bytes([multiply(byte, 2), byte, byte, multiply(byte, 3)]);
        tables[row][index % 256] = column.rotate_left(8 * row as u32);
        index += 1;
    }
    tables
};

/// Zero unless a fault has damaged the tables.
pub fn damage() -> u32 {
    // The compiler must read the tables again, and not use what it knows of them.
    checksum(core::hint::black_box(&TERMS)) ^ const { checksum(&TERMS) }
}

const fn checksum(tables: &[[u32; 256]; STORED_ROWS]) -> u32 {
    let (mut sum, mut index) = (0u32, 0);
    while index < 256 * STORED_ROWS {
        (sum, index) = (sum.wrapping_add(tables[index / 256][index % 256]), index + 1);
    }
    sum
}

const fn multiply(a: u8, b: u8) -> u8 {
    if b == 0 { 0 } else { (b % 2 * a) ^ multiply(a << 1 ^ (a / 128 * 0x1b), b / 2) }
}

type State = [u32; 4];

/// What byte `ROW` of `column` adds to a column of the next state.
#[inline(always)]
fn term<const ROW: usize>(column: u32) -> u32 {
    let stored = if ROW < STORED_ROWS { ROW } else { 0 };
    TERMS[stored][(column >> (8 * ROW)) as u8 as usize].rotate_left(8 * (ROW - stored) as u32)
}

/// The same without MixColumns.
#[inline(always)]
fn substitute<const ROW: usize>(column: u32) -> u32 {
    (TERMS[0][(column >> (8 * ROW)) as u8 as usize] >> 8 & 0xff) << (8 * ROW)
}

/// One round, with `term` or with `substitute`.
macro_rules! round {
    ($look_up:ident, $state:expr, $key:expr) => {{
        let ([a, b, c, d], key): (State, &State) = ($state, $key);
        [
            key[0] ^ $look_up::<0>(a) ^ $look_up::<1>(b) ^ $look_up::<2>(c) ^ $look_up::<3>(d),
            key[1] ^ $look_up::<0>(b) ^ $look_up::<1>(c) ^ $look_up::<2>(d) ^ $look_up::<3>(a),
            key[2] ^ $look_up::<0>(c) ^ $look_up::<1>(d) ^ $look_up::<2>(a) ^ $look_up::<3>(b),
            key[3] ^ $look_up::<0>(d) ^ $look_up::<1>(a) ^ $look_up::<2>(b) ^ $look_up::<3>(c),
        ]
    }};
}

/// The round keys. The stream's `start` is added to the first.
pub struct TableAes([State; 11]);

impl TableAes {
    pub fn new(key: &[u8; 16], start: &[u8; 16]) -> Self {
        let (mut keys, mut constant) = ([columns(key); 11], 1);
        for round in 1..11 {
            let last = keys[round - 1][3].rotate_right(8);
            let mut word = round!(substitute, [last; 4], &[constant.into(); 4])[0];
            keys[round] = keys[round - 1].map(|column| {
                word ^= column;
                word
            });
            constant = multiply(constant, 2);
        }
        keys[0].iter_mut().zip(columns(start)).for_each(|(key, start)| *key ^= start);
        Self(keys)
    }

    /// Writes the blocks from number `first` on.
    ///
    /// As in [`simd::AesCounter`], the first two rounds are mostly the same for 256 blocks in a row. The counter's last
    /// byte takes one look-up in the first round, and the column that it reaches takes four in the second.
    #[inline(never)]
    pub fn fill(&self, mut first: u32, mut blocks: &mut [[u8; 16]]) {
        let Self([start, first_key, second_key, middle_keys @ .., last_key]) = self;
        let spread =
            |column| [term::<0>(column), term::<3>(column), term::<2>(column), term::<1>(column)];
        while !blocks.is_empty() {
            let mut input = *start;
            input[3] ^= (first & !0xff).swap_bytes();
            let after_one = round!(term, input, first_key);
            let fixed_in_column = after_one[0] ^ term::<3>(input[3]);
            let fixed = add(round!(term, after_one, second_key), spread(after_one[0]));

            let count = blocks.len().min(256 - first as usize % 256);
            for block in blocks.split_off_mut(..count).expect("there are that many") {
                let mut state =
                    add(fixed, spread(fixed_in_column ^ term::<3>(input[3] ^ first << 24)));
                for key in middle_keys {
                    state = round!(term, state, key);
                }
                for (out, column) in
                    block.as_chunks_mut().0.iter_mut().zip(round!(substitute, state, last_key))
                {
                    *out = column.to_le_bytes();
                }
                first += 1;
            }
        }
    }
}

#[inline(always)]
fn add(a: State, b: State) -> State {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]]
}

fn columns(block: &[u8; 16]) -> State {
    core::array::from_fn(|column| u32::from_le_bytes(block.as_chunks().0[column]))
}

#[cfg(test)]
mod tests {
    use aes::cipher::{BlockCipherEncrypt, KeyInit};
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn any_flipped_bit_of_the_tables_shows() {
        assert_eq!(damage(), 0);
        for index in 0..256 * STORED_ROWS {
            let mut tables = TERMS;
            tables.as_flattened_mut()[index] ^= 1 << (index % 32);
            assert_ne!(checksum(&tables), checksum(&TERMS));
        }
    }

    #[test]
    fn it_agrees_with_the_aes_crate() {
        let mut rng = StdRng::seed_from_u64(1);
        for first in [0, 1, 255, 0xfff0, 0xff_ff01] {
            let (key, start, mut blocks) = (rng.random(), rng.random(), [[0; 16]; 600]);
            TableAes::new(&key, &start).fill(first, &mut blocks);
            for (counter, block) in (u128::from(first)..).zip(blocks) {
                let mut expected = (u128::from_be_bytes(start) ^ counter).to_be_bytes().into();
                aes::Aes128Enc::new(&key.into()).encrypt_block(&mut expected);
                assert_eq!(block, *expected, "block {counter}");
            }
        }
    }
}
