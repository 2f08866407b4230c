//! The sums that MAYO's whipping needs: polynomials times powers of z, divided by a fixed polynomial f.
//!
//! An entry over GF(16) is m nibbles. Here they are the coefficients of a polynomial in z, lowest first.
//! Multiplying by z² moves the coefficients up by one byte, which is only a matter of where they are loaded or
//! stored. An odd power also needs one move by a nibble. A sum is divided by f only once, at the end.

use simd::{Backend, Buffer, Kernel, Simd, Vector, Windows, window, window_mut};

use super::{
    Entries, MAX_REGISTER, MAX_VECTORS, Rows, SLACK,
    band::{places, prefix_mask},
    tables::ByteMap,
};

/// The modulus f = zᵐ + `tail`, and a power z^e(i,j) for each pair of k vectors.
///
/// Each result is a remainder of m coefficients, followed by its quotient. An output needs twice the usual slack,
/// which is overwritten.
pub struct Whip {
    pub backend: Backend,
    /// The four lowest coefficients of f, packed. It has no others below zᵐ.
    pub tail: u16,
    /// The bytes of a polynomial.
    pub len: usize,
    /// The bytes of a quotient. The exponents are below twice that, and at most m − 3.
    pub quotient_len: usize,
    pub vectors: usize,
    /// The symmetric matrix e.
    pub exponents: [[u8; MAX_VECTORS]; MAX_VECTORS],
}

impl Whip {
    /// The bytes of a result.
    pub fn sum_len(&self) -> usize {
        self.len + self.quotient_len
    }

    /// Writes Σ z^e(i,j)·`pairs`\[i\]\[j\] + Σ z^e(i,0)·`linear`\[i\], for i and j below k. The entries may be
    /// shorter than a polynomial.
    pub fn write_sum(&self, pairs: &Rows, linear: Option<&Rows>, out: &mut [u8]) {
        self.backend.run(WriteSum { whip: self, pairs, linear, out });
    }

    /// A matrix of k rows of `width` zero polynomials.
    pub fn terms(&self, width: usize) -> Terms<'_> {
        let half = (self.vectors * width + 1) * self.sum_len() + 3 * SLACK;
        Terms { whip: self, width, bytes: Buffer::zeroed(2 * half.next_multiple_of(MAX_REGISTER)) }
    }

    /// Turns each of the first `count` sums in `sums` into a remainder and a quotient.
    ///
    /// Modulo f, zᵐ equals the tail. So the bytes beyond the first `len` are the quotient. Each is multiplied by
    /// the tail and added at the bottom. That product spans three bytes, and each has its own byte map.
    #[inline(always)]
    fn divide<S: Simd>(&self, simd: S, count: usize, sums: &mut [u8]) {
        let (&Self { len, quotient_len, .. }, register) = (self, 8 * S::LANES);
        let images = tail_images(self.tail);
        let maps = [
            ByteMap::new(simd, images[0]),
            ByteMap::new(simd, images[1]),
            ByteMap::new(simd, images[2]),
        ];
        for place in places::<S>(len.min(quotient_len + 2)) {
            let mut masks = [simd.splat(0); 3];
            for (byte, mask) in masks.iter_mut().enumerate() {
                *mask = prefix_mask(simd, byte.saturating_sub(place))
                    ^ prefix_mask(simd, (quotient_len + byte).saturating_sub(place));
            }
            for index in 0..count {
                let sum = window_mut(sums, index * (len + quotient_len) + place, len + register);
                let (mut total, quotient) =
                    (simd.load_bytes(sum), window(sum, len - 2, register + 2));
                for (byte, map) in maps.iter().enumerate() {
                    total ^= map.apply(simd, simd.load_bytes(&quotient[2 - byte..]) & masks[byte]);
                }
                total.store_bytes(sum);
            }
        }
    }
}

struct WriteSum<'a> {
    whip: &'a Whip,
    pairs: &'a Rows,
    linear: Option<&'a Rows>,
    out: &'a mut [u8],
}

impl Kernel for WriteSum<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (Self { whip, pairs, linear, out }, register) = (self, 8 * S::LANES);
        let k = whip.vectors;
        // A load is slow soon after a store that it partly overlaps. So the terms go to several sums in turn.
        let mut sums = Staggered { bytes: [[[0; _]; 2]; _], turn: 0 };
        let Entries { bytes, len, stride, .. } = pairs.down(0, 0, k);
        for place in places::<S>(len) {
            let mask = prefix_mask(simd, len - place);
            for (i, exponents) in whip.exponents[..k].iter().enumerate() {
                let row = Windows::new(bytes, i * stride + place, register, len, i + 1);
                let column = Windows::new(bytes, i * len + place, register, stride, i + 1);
                for (j, &exponent) in exponents[..i].iter().enumerate() {
                    let both = simd.load_bytes(row.get(j)) ^ simd.load_bytes(column.get(j));
                    sums.add(simd, exponent, place, both & mask);
                }
                sums.add(simd, exponents[i], place, simd.load_bytes(row.get(i)) & mask);
            }
        }
        // A row of `linear` has only zeros after its entry.
        for (i, exponents) in whip.exponents[..k].iter().enumerate() {
            let Some(Entries { bytes, len, .. }) = linear.map(|rows| rows.along(i, 0, 1)) else {
                break;
            };
            for place in places::<S>(len) {
                sums.add(simd, exponents[0], place, simd.load_bytes(&bytes[place..]));
            }
        }

        let [first, rest @ ..] = &mut sums.bytes;
        for place in places::<S>(whip.sum_len()) {
            let mut totals = [simd.splat(0); 2];
            for (parity, total) in totals.iter_mut().enumerate() {
                let at = MAX_REGISTER + place;
                *total = simd.load_bytes(&first[parity][at..]);
                for other in &*rest {
                    *total ^= simd.load_bytes(&other[parity][at..]);
                }
                total.store_bytes(&mut first[parity][at..]);
            }
            (totals[0] ^ times_z(simd, &first[1][MAX_REGISTER + place - 1..]))
                .store_bytes(&mut out[place..]);
        }
        whip.divide(simd, 1, out);
    }
}

/// Partial sums of the terms with even exponents and of those with odd ones. The odd ones lack a last factor z.
/// Each starts after a register of zeros.
struct Staggered {
    bytes: [[[u8; 5 * MAX_REGISTER]; 2]; 4],
    turn: usize,
}

impl Staggered {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, exponent: u8, place: usize, term: S::Vector) {
        let (exponent, turn) = (usize::from(exponent), self.turn % self.bytes.len());
        let sum = window_mut(
            &mut self.bytes[turn][exponent % 2],
            MAX_REGISTER + exponent / 2 + place,
            8 * S::LANES,
        );
        (simd.load_bytes(sum) ^ term).store_bytes(sum);
        self.turn += 1;
    }
}

/// The register from byte 1 of `bytes` on, with every coefficient moved up by one.
#[inline(always)]
fn times_z<S: Simd>(simd: S, bytes: &[u8]) -> S::Vector {
    let (bytes, low_nibbles) = (&bytes[..8 * S::LANES + 1], simd.splat(0x0f0f_0f0f_0f0f_0f0f));
    ((simd.load_bytes(&bytes[1..]) & low_nibbles) << 4)
        ^ ((simd.load_bytes(bytes) >> 4) & low_nibbles)
}

/// A matrix of polynomials. Each has zeros before it, so a load that starts e bytes early gives its product with
/// z^(2e). With those zeros it is as long as a sum, so a whole row is moved and added as one run of bytes.
pub struct Terms<'a> {
    whip: &'a Whip,
    width: usize,
    /// The first half holds the polynomials. The second half is for their products with z.
    bytes: Buffer<u8>,
}

impl Terms<'_> {
    /// Adds `entries` to the polynomials of `row`. Slack must follow them.
    pub fn add(&mut self, row: usize, entries: Entries<'_>) {
        assert_eq!((entries.len, entries.count), (self.whip.len, self.width));
        let start = row * self.width * self.whip.sum_len() + self.whip.quotient_len;
        self.whip.backend.run(Add {
            entries,
            stride: self.whip.sum_len(),
            out: &mut self.bytes[start..],
        });
    }

    /// Writes a matrix of the same size, whose row i is Σ z^e(i,j)·(row j).
    pub fn write_sums(mut self, out: &mut [u8]) {
        let Self { whip, width, .. } = self;
        whip.backend.run(WriteSums { whip, width, bytes: &mut self.bytes, out });
    }
}

struct Add<'a> {
    entries: Entries<'a>,
    stride: usize,
    out: &'a mut [u8],
}

impl Kernel for Add<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (Self { entries, stride, out }, register) = (self, 8 * S::LANES);
        for place in places::<S>(entries.len) {
            let terms = Windows::new(entries.bytes, place, register, entries.stride, entries.count);
            let mask = prefix_mask(simd, entries.len - place);
            for entry in 0..entries.count {
                let slot = window_mut(out, entry * stride + place, register);
                (simd.load_bytes(slot) ^ (simd.load_bytes(terms.get(entry)) & mask))
                    .store_bytes(slot);
            }
        }
    }
}

struct WriteSums<'a> {
    whip: &'a Whip,
    width: usize,
    bytes: &'a mut [u8],
    out: &'a mut [u8],
}

impl Kernel for WriteSums<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (Self { whip, width, bytes, out }, register) = (self, 8 * S::LANES);
        let (k, run, half) = (whip.vectors, width * whip.sum_len(), bytes.len() / 2);
        let (plain, moved) = bytes.split_at_mut(half);
        for (index, moved) in moved[1..].chunks_exact_mut(register).enumerate() {
            times_z(simd, window(plain, index * register, register + 1)).store_bytes(moved);
        }

        for (i, exponents) in whip.exponents[..k].iter().enumerate() {
            let mut starts = [0; MAX_VECTORS];
            for (j, (start, &exponent)) in starts.iter_mut().zip(&exponents[..k]).enumerate() {
                let exponent = usize::from(exponent);
                *start = exponent % 2 * half + j * run + whip.quotient_len - exponent / 2;
            }
            for place in (0..run.div_ceil(3 * register)).map(|index| index * 3 * register) {
                let (mut totals, bytes) = ([simd.splat(0); 3], &bytes[place..]);
                for &start in &starts[..k] {
                    let source = window(bytes, start, 3 * register);
                    for (index, total) in totals.iter_mut().enumerate() {
                        *total ^= simd.load_bytes(&source[index * register..]);
                    }
                }
                let out = window_mut(out, i * run + place, 3 * register);
                for (index, total) in totals.into_iter().enumerate() {
                    total.store_bytes(&mut out[index * register..]);
                }
            }
        }
        whip.divide(simd, k * width, out);
    }
}

/// For each of its three bytes, the product of the tail with each bit of a byte of two coefficients.
#[inline(always)]
fn tail_images(tail: u16) -> [[u8; 8]; 3] {
    let (mut bytes, mut image) = ([[0; 8]; 3], u32::from(tail));
    for bit in 0..4 {
        for (byte, images) in bytes.iter_mut().enumerate() {
            images[bit] = (image >> (8 * byte)) as u8;
            images[bit + 4] = (image << 4 >> (8 * byte)) as u8;
        }
        image = (image & 0x7777) << 1 ^ ((image >> 3 & 0x1111) * 3);
    }
    bytes
}
