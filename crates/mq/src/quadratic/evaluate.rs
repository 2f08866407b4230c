//! Evaluation at one input. `quadratic.md` describes the method, and defines rows, entries, tails and
//! strips.

use simd::{Backend, Kernel, Simd, Vector};

use super::{
    QuadraticMap, Shape,
    selection::{EVERY_LINE, LINES, NeededLines, Selection},
    shape::STRIP,
    table::CACHE_LINE,
};
use crate::{Bits, bit_fields::low_mask};

/// The number of strips in a *page*: the part of the sum of rows that is held at a time.
///
/// A page is long enough for any tail.
pub(super) const PAGE: usize = 16;

/// Zeros on both sides of a page, where the loads of an entry that lies partly outside it go.
const MARGIN: usize = 128;

/// The most registers that are summed in one pass over the rows.
pub(super) const MAX_SUMS: usize = 8;

/// One page of the sum of rows, between its margins.
#[repr(align(64))]
pub(super) struct Window([u8; MARGIN + PAGE * STRIP + MARGIN]);

impl Window {
    #[inline(always)]
    pub fn new() -> Self {
        Self([0; _])
    }

    #[inline(always)]
    pub fn page(&mut self) -> &mut [[u8; STRIP]] {
        self.0[MARGIN..][..PAGE * STRIP].as_chunks_mut().0
    }
}

impl QuadraticMap {
    /// The value at `input`, whose bits past the last variable must be zero. Allocates nothing.
    pub fn evaluate(&self, backend: Backend, input: &Bits) -> Bits {
        self.evaluate_in_order(backend, input, false)
    }

    /// [`Self::evaluate`] for several inputs in turn. It is faster for a map that does not fit the CPU's
    /// cache, because each evaluation starts with the part of the map that the one before read last.
    pub fn evaluator(&self, backend: Backend) -> impl FnMut(&Bits) -> Bits {
        let mut backwards = true;
        move |input| {
            backwards = !backwards;
            self.evaluate_in_order(backend, input, backwards)
        }
    }

    /// Not inlined, so that the kernels are compiled in this crate.
    #[inline(never)]
    fn evaluate_in_order(&self, backend: Backend, input: &Bits, backwards: bool) -> Bits {
        backend.run(Evaluate::<false> { map: self, input, backwards })
    }

    /// Like [`Self::evaluate`], but it prefetches the rows. Use it for a map that is not in the CPU's
    /// caches, such as one of the many keys of a ring signature.
    pub fn evaluate_uncached(&self, backend: Backend, input: &Bits) -> Bits {
        backend.run(Evaluate::<true> { map: self, input, backwards: false })
    }
}

struct Evaluate<'a, const UNCACHED: bool> {
    map: &'a QuadraticMap,
    input: &'a Bits,
    /// Whether the strips are read in the opposite order.
    backwards: bool,
}

impl<const UNCACHED: bool> Kernel for Evaluate<'_, UNCACHED> {
    type Output = Bits;
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bits {
        let Self { map, input, backwards } = self;
        let shape = map.shape;
        let mut selection = Selection::new();
        selection.list(map, input);
        if UNCACHED {
            selection.prefetch(simd, map.table.strips());
        }
        let mut needed = None;
        if NeededLines::suits(map) {
            needed.insert(NeededLines::new()).mark(shape, input);
        }
        let mut window = Window::new();
        let mut whole = [0; 2 * Bits::WORDS];
        let mut leftover = 0;
        // Strips and pages are counted from the end, where all rows line up.
        let in_order = |len: usize| (0..len).map(move |i| if backwards { len - 1 - i } else { i });
        for skipped in in_order(shape.strips().div_ceil(PAGE)).map(|page| page * PAGE) {
            for index in in_order(PAGE.min(shape.strips() - skipped)) {
                let (strip, sum) = (skipped + index, &mut window.page()[PAGE - 1 - index]);
                let (strips, ends) = (map.table.strips(), selection.reaching(strip));
                // With constant lines, the loop has fewer instructions.
                match &needed {
                    Some(needed) => {
                        sum_strip(simd, strips, ends, strip, needed.sources(strip), sum)
                    }
                    None => sum_strip(simd, strips, ends, strip, EVERY_LINE, sum),
                }
            }
            if skipped == 0 {
                leftover = tail_parities(shape, &window, input);
            }
            pick_entries(simd.narrow(), shape, &window, skipped * STRIP, input, &mut whole);
        }
        let whole_bits = 8 * shape.entry_bytes();
        let whole = Bits::from_words(&whole[..Bits::WORDS]).slice(0, whole_bits);
        whole.append(whole_bits, &Bits::from_words(&[leftover])) ^ map.constant
    }
}

/// The inner loop: sums the strip that lies `strip` before each of `ends`. Cache line i of the sum is taken
/// from the line `lines[i]` of those strips.
#[inline(always)]
fn sum_strip<S: Simd>(
    simd: S,
    strips: &[[u8; STRIP]],
    ends: &[u32],
    strip: usize,
    lines: [usize; LINES],
    out: &mut [u8; STRIP],
) {
    let width = 8 * S::LANES;
    let vectors = MAX_SUMS.min(STRIP / width);
    let lines = lines.map(|line| line % LINES * CACHE_LINE);
    for offset in (0..STRIP / (vectors * width)).map(|pass| pass * vectors * width) {
        let mut sums = [simd.splat(0); MAX_SUMS];
        for &end in ends {
            let bytes = &strips[end as usize - strip];
            for (i, sum) in sums[..vectors].iter_mut().enumerate() {
                let line = &bytes[lines[(offset + i * width) / CACHE_LINE]..][..CACHE_LINE];
                *sum ^= simd.load_bytes(&line[i * width % CACHE_LINE..]);
            }
        }
        for (i, sum) in sums[..vectors].iter().enumerate() {
            sum.store_bytes(&mut out[offset + i * width..]);
        }
    }
}

/// Adds to `whole` the entries in this page that belong to variables that are 1.
///
/// The page ends `after` bytes before the end of the rows. A load may pick up bytes past the end of an
/// entry, which the caller drops.
#[inline(always)]
pub(super) fn pick_entries<S: Simd>(
    simd: S,
    shape: Shape,
    window: &Window,
    after: usize,
    input: &Bits,
    whole: &mut [u64],
) {
    let (width, variables) = (shape.entry_bytes(), shape.variables());
    for word in (0..width.div_ceil(8)).step_by(S::LANES) {
        let first =
            variables.saturating_sub((after + PAGE * STRIP - shape.tail_bytes()).div_ceil(width));
        let end = variables - after.saturating_sub(shape.tail_bytes()) / width;
        let mut sum = simd.load(&whole[word..]);
        for start in (first..end).step_by(64) {
            let offset = MARGIN + PAGE * STRIP + after - shape.bytes_from(start) + 8 * word;
            let mut bits = input.word_at(start) & low_mask(end - start);
            while bits != 0 {
                sum ^=
                    simd.load_bytes(&window.0[offset + bits.trailing_zeros() as usize * width..]);
                bits &= bits - 1;
            }
        }
        sum.store(&mut whole[word..]);
    }
}

/// The values of the leftover equations, from the last page.
#[inline(always)]
fn tail_parities(shape: Shape, window: &Window, input: &Bits) -> u64 {
    let (tail, _) = window.0[MARGIN + PAGE * STRIP - shape.tail_bytes()..].as_chunks();
    let mut value = 0;
    for (k, column) in tail.chunks(shape.column_words()).take(shape.leftovers()).enumerate() {
        let words = column.iter().zip(input.0);
        let masked = words.fold(0, |all, (&sum, input)| all ^ (u64::from_le_bytes(sum) & input));
        value |= u64::from(masked.count_ones() & 1) << k;
    }
    value
}
