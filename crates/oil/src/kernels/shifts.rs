//! Sums of entries times powers of z, where an entry over GF(16) is read as a polynomial in z.
//!
//! A product with z² moves an entry up by one byte, so it is a load that starts one byte early. Each
//! entry has zeros before it, and a second copy that is moved up by one nibble.

use simd::{Backend, Buffer, Kernel, Simd, Vector};

use super::{
    Entries, SLACK,
    band::{first_bytes, load_around},
    tables::ByteMap,
};

/// Polynomials of m coefficients modulo zᵐ + `tail`, in numbered slots. They start as zeros.
pub struct Polynomials {
    backend: Backend,
    /// The four lowest coefficients of the modulus, packed.
    tail: u16,
    /// The bytes of a polynomial, and of the zeros before it.
    len: usize,
    gap: usize,
    /// The slots, and then the same one nibble higher.
    bytes: Buffer<u8>,
}

impl Polynomials {
    /// Room for `slots` polynomials of `len` bytes. The exponents of z will be below `exponents`,
    /// which must be at most m − 2, so that one reduction is enough.
    pub fn new(backend: Backend, tail: u16, len: usize, exponents: usize, slots: usize) -> Self {
        assert!(exponents + 2 <= 2 * len);
        let gap = exponents.div_ceil(2);
        Self {
            backend,
            tail,
            len,
            gap,
            bytes: Buffer::zeroed(2 * ((slots + 1) * (gap + len) + 2 * SLACK)),
        }
    }

    /// Adds `entries` to the slots from `first` on.
    pub fn add(&mut self, first: usize, entries: Entries<'_>) {
        assert_eq!(entries.len, self.len);
        self.backend.run(Add(self, first, entries));
    }

    /// Reads the slots as rows of `width`. For each list of `exponents`, it adds one row to `sums`: that
    /// of Σ z^`list[j]`·row j. A list has an exponent for each of `rows` rows.
    pub fn add_sums(&mut self, [rows, width]: [usize; 2], exponents: &[u8], sums: &mut [u8]) {
        self.backend.run(AddSums { polynomials: self, rows, width, exponents, sums });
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
        for place in (0..len).step_by(8 * S::LANES) {
            let mask = first_bytes(simd, len - place);
            for entry in 0..entries.count {
                let term = load_around(simd, entries.bytes, entry * entries.stride + place) & mask;
                let slot = &mut bytes[(first + entry) * (gap + len) + gap + place..];
                (simd.load_bytes(slot) ^ term).store_bytes(slot);
            }
        }
    }
}

struct AddSums<'a> {
    polynomials: &'a mut Polynomials,
    rows: usize,
    width: usize,
    exponents: &'a [u8],
    sums: &'a mut [u8],
}

impl Kernel for AddSums<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { polynomials, rows, width, exponents, sums } = self;
        let Polynomials { tail, len, gap, .. } = *polynomials;
        let (vector, stride, half) = (8 * S::LANES, gap + len, polynomials.bytes.len() / 2);
        let (plain, raised) = polynomials.bytes.split_at_mut(half);
        let low_nibbles = simd.splat(0x0f0f_0f0f_0f0f_0f0f);
        for at in (1..half - vector).step_by(vector) {
            let (own, carried) = (simd.load_bytes(&plain[at..]), simd.load_bytes(&plain[at - 1..]));
            (((own & low_nibbles) << 4) ^ ((carried >> 4) & low_nibbles))
                .store_bytes(&mut raised[at..]);
        }

        // Slots and unreduced sums are equally long, so a whole row is one run of bytes.
        let (bytes, run) = (&polynomials.bytes[..], width * stride);
        let mut wide = Buffer::<u8>::zeroed(run + 3 * SLACK);
        let folds =
            [0, 1, 2].map(|byte| tail_images(tail).map(|image| (image >> (8 * byte)) as u8));
        let folds = [
            ByteMap::new(simd, folds[0]),
            ByteMap::new(simd, folds[1]),
            ByteMap::new(simd, folds[2]),
        ];
        for (list, exponents) in exponents.chunks_exact(rows).enumerate() {
            for place in (0..run).step_by(2 * vector) {
                let mut totals = [simd.splat(0); 2];
                for (row, exponent) in exponents.iter().copied().map(usize::from).enumerate() {
                    let source = &bytes
                        [exponent % 2 * half + row * run + gap - exponent / 2 + place..]
                        [..2 * vector];
                    totals[0] ^= simd.load_bytes(source);
                    totals[1] ^= simd.load_bytes(&source[vector..]);
                }
                totals[0].store_bytes(&mut wide[place..]);
                totals[1].store_bytes(&mut wide[place + vector..]);
            }

            // zᵐ is the tail, so each byte above the first `len` adds to three bytes below.
            for place in (0..len).step_by(vector) {
                let mut masks = [simd.splat(0); 3];
                for (byte, mask) in masks.iter_mut().enumerate() {
                    *mask = first_bytes(simd, byte.saturating_sub(place))
                        ^ first_bytes(simd, (gap + byte).saturating_sub(place));
                }
                for column in 0..width {
                    let wide = &wide[column * stride + place..];
                    let mut total = simd.load_bytes(wide);
                    for (byte, fold) in folds.iter().enumerate() {
                        total ^=
                            fold.apply(simd, simd.load_bytes(&wide[len - byte..]) & masks[byte]);
                    }
                    let sum = &mut sums[(list * width + column) * len + place..];
                    (simd.load_bytes(sum) ^ (total & first_bytes(simd, len - place)))
                        .store_bytes(sum);
                }
            }
        }
    }
}

/// The tail times each bit of a byte.
fn tail_images(tail: u16) -> [u32; 8] {
    let mut images = [u32::from(tail); 8];
    for bit in 1..4 {
        let last = images[bit - 1];
        images[bit] = (last & 0x7777) << 1 ^ ((last >> 3 & 0x1111) * 3);
    }
    core::array::from_fn(|bit| images[bit % 4] << (bit / 4 * 4))
}
