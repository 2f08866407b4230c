//! The sums that MAYO's whipping needs: polynomials times powers of z, modulo a fixed polynomial f.
//!
//! An entry over GF(16) is m nibbles. Here they are the coefficients of a polynomial in z, lowest first.
//!
//! Multiplying by z² moves the coefficients up by one byte. So each polynomial is stored with zeros before
//! it, and a load that starts e bytes early gives its product with z^(2e). The terms with odd powers are summed
//! apart, and that sum is moved up by a nibble. A sum is divided by f only once, at the end.

use arrayvec::ArrayVec;
use simd::{Backend, Buffer, Kernel, Simd, Vector, window, window_mut};

use super::{Entries, SLACK, band::prefix_mask, tables::ByteMap};

/// The most rows in a sum.
const MAX_ROWS: usize = 256;

/// Numbered slots, each of which holds a polynomial of m coefficients. All start as zero.
///
/// The modulus is f = zᵐ + `tail`, where the *tail* has degree at most 3.
pub struct Polynomials {
    backend: Backend,
    /// The four lowest coefficients of the modulus, packed.
    tail: u16,
    /// The length in bytes of a polynomial.
    len: usize,
    /// The number of zero bytes before each polynomial.
    gap: usize,
    bytes: Buffer<u8>,
}

impl Polynomials {
    /// Room for `slots` polynomials of `len` bytes. The exponents of z will be below `exponents`,
    /// which must be at most m − 2, so that one reduction is enough.
    pub fn new(backend: Backend, tail: u16, len: usize, exponents: usize, slots: usize) -> Self {
        let gap = exponents.div_ceil(2);
        assert!(exponents + 2 <= 2 * len);
        Self {
            backend,
            tail,
            len,
            gap,
            bytes: Buffer::zeroed((slots + 1) * (gap + len) + 2 * SLACK),
        }
    }

    /// Adds `entries` to the slots from `first` on. They may be shorter than a slot.
    pub fn add(&mut self, first: usize, entries: Entries<'_>) {
        assert!(entries.len <= self.len);
        self.backend.run(Add(self, first, entries));
    }

    /// Adds up rows of slots, each times a power of z, and divides the results by f.
    ///
    /// The slots are read as a matrix of `rows` rows and `width` columns. `exponents` is a series of lists,
    /// each with one exponent for each row. Each list gives one row of `sums`, which is Σ z^`list[j]`·(row
    /// j). A result is a remainder of m coefficients, and then a quotient of as many coefficients as there are
    /// exponents, in whole bytes. Two times [`SLACK`] spare bytes must follow the last, and are overwritten.
    pub fn write_sums(&self, [rows, width]: [usize; 2], exponents: &[u8], sums: &mut [u8]) {
        self.backend.run(WriteSums { polynomials: self, rows, width, exponents, sums });
    }
}

struct Add<'a>(&'a mut Polynomials, usize, Entries<'a>);

impl Kernel for Add<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self(Polynomials { len, gap, bytes, .. }, first, entries) = self;
        let (len, gap, bytes) = (*len, *gap, &mut bytes[..]);
        let mut place = 0;
        while place < entries.len {
            let mask = prefix_mask(simd, entries.len - place);
            for entry in 0..entries.count {
                let term = window(entries.bytes, entry * entries.stride + place, 8 * S::LANES);
                let slot =
                    window_mut(bytes, (first + entry) * (gap + len) + gap + place, term.len());
                (simd.load_bytes(slot) ^ (simd.load_bytes(term) & mask)).store_bytes(slot);
            }
            place += 8 * S::LANES;
        }
    }
}

struct WriteSums<'a> {
    polynomials: &'a Polynomials,
    rows: usize,
    width: usize,
    exponents: &'a [u8],
    sums: &'a mut [u8],
}

impl Kernel for WriteSums<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { polynomials, rows, width, exponents, sums } = self;
        let Polynomials { tail, len, gap, .. } = *polynomials;
        let (register_len, stride, bytes) = (8 * S::LANES, gap + len, &polynomials.bytes[..]);
        let low_nibbles = simd.splat(0x0f0f_0f0f_0f0f_0f0f);

        // A slot with its gap is as long as an unreduced sum. So a whole row of slots can be shifted and
        // added as one run of bytes.
        let run = width * stride;
        for (list, exponents) in exponents.chunks_exact(rows).enumerate() {
            // Where each row is loaded from, sorted by the parity of its exponent. An odd one starts another byte
            // early, for the nibble that moves up into its first byte.
            let mut starts = [const { ArrayVec::<usize, MAX_ROWS>::new_const() }; 2];
            for (row, exponent) in exponents.iter().copied().map(usize::from).enumerate() {
                starts[exponent % 2].push(row * run + gap - exponent.div_ceil(2));
            }
            let mut place = 0;
            while place < run {
                let [mut even, mut odd, mut carried] = [[simd.splat(0); 3]; 3];
                for &start in &starts[0] {
                    let source = window(bytes, start + place, 3 * register_len);
                    for (index, total) in even.iter_mut().enumerate() {
                        *total ^= simd.load_bytes(&source[index * register_len..]);
                    }
                }
                for &start in &starts[1] {
                    let source = window(bytes, start + place, 3 * register_len + 1);
                    for index in 0..3 {
                        carried[index] ^= simd.load_bytes(&source[index * register_len..]);
                        odd[index] ^= simd.load_bytes(&source[index * register_len + 1..]);
                    }
                }
                let out = window_mut(sums, list * run + place, 3 * register_len);
                for index in 0..3 {
                    let moved =
                        ((odd[index] & low_nibbles) << 4) ^ ((carried[index] >> 4) & low_nibbles);
                    (even[index] ^ moved).store_bytes(&mut out[index * register_len..]);
                }
                place += 3 * register_len;
            }
        }

        // Modulo f, zᵐ equals the tail. So the bytes beyond the first `len` are the quotient. Each is multiplied
        // by the tail and added at the bottom. That product spans three bytes, and each has its own byte map.
        let images =
            [0, 1, 2].map(|byte| tail_images(tail).map(|image| (image >> (8 * byte)) as u8));
        let reductions = [
            ByteMap::new(simd, images[0]),
            ByteMap::new(simd, images[1]),
            ByteMap::new(simd, images[2]),
        ];
        for place in (0..len.min(gap + 2)).step_by(register_len) {
            let mut masks = [simd.splat(0); 3];
            for (byte, mask) in masks.iter_mut().enumerate() {
                *mask = prefix_mask(simd, byte.saturating_sub(place))
                    ^ prefix_mask(simd, (gap + byte).saturating_sub(place));
            }
            for index in 0..exponents.len() / rows * width {
                let sum = &mut sums[index * stride + place..];
                let mut total = simd.load_bytes(sum);
                for (byte, reduction) in reductions.iter().enumerate() {
                    total ^=
                        reduction.apply(simd, simd.load_bytes(&sum[len - byte..]) & masks[byte]);
                }
                total.store_bytes(sum);
            }
        }
    }
}

/// The product of the tail with each bit of a byte, where the byte is a polynomial of two coefficients.
fn tail_images(tail: u16) -> [u32; 8] {
    let mut images = [u32::from(tail); 8];
    for bit in 1..4 {
        let last = images[bit - 1];
        images[bit] = (last & 0x7777) << 1 ^ ((last >> 3 & 0x1111) * 3);
    }
    core::array::from_fn(|bit| images[bit % 4] << (bit / 4 * 4))
}
