//! Taking in a map's coefficients, for the [`Encoder`](super::Encoder) and the
//! [`QuadraticMapBuilder`](super::QuadraticMapBuilder).
//!
//! The whole bytes of a coefficient are its *entry*, and go to their place at once. The last m mod 8 of the m
//! equations are the *leftovers*. They are stored by columns, so they are collected here.

use simd::Backend;
use zeroize::Zeroizing;

use super::{Shape, leftovers::Leftovers};
use crate::Bits;

/// What is kept of the coefficients so far. It is constant-time, and wiped on drop.
pub struct Intake {
    pub shape: Shape,
    pub constant: Zeroizing<Bits>,
    pub leftovers: Leftovers,
    /// The indices of the next monomial xᵢxⱼ, or `None` before the constant.
    next: Option<[usize; 2]>,
}

/// The entries of adjacent coefficients in one row.
pub struct Entries<'a> {
    /// Their row, if they are its last.
    pub ended_row: Option<usize>,
    width: usize,
    words: &'a [u64],
    stride: usize,
    count: usize,
}

impl Intake {
    pub fn new(backend: Backend, shape: Shape) -> Self {
        let leftovers = Leftovers::new(backend, shape);
        Self { shape, constant: Zeroizing::default(), leftovers, next: None }
    }

    /// Takes `count` coefficients, with word `w` of the `i`-th at `words[w * stride + i]`. It passes on
    /// the entries of all but the constant, each time with the leftovers so far.
    pub fn extend(
        &mut self,
        words: &[u64],
        stride: usize,
        count: usize,
        mut put: impl FnMut(Entries<'_>, &Leftovers),
    ) {
        let (variables, width, mut taken) = (self.shape.variables(), self.shape.entry_bytes(), 0);
        while taken < count {
            let Some([i, j]) = self.next else {
                // The constant may come without its high words, which are then zero.
                self.constant
                    .0
                    .iter_mut()
                    .zip(words.iter().step_by(stride))
                    .for_each(|(a, b)| *a = *b);
                *self.constant = self.constant.slice(0, self.shape.equations());
                (self.next, taken) = (Some([0, 0]), 1);
                continue;
            };
            assert!(i < variables, "too many coefficients");
            let (words, count) = (&words[taken..], (count - taken).min(variables - j));
            let ended_row = (j + count == variables).then_some(i);
            self.leftovers.take([i, j], words, stride, count);
            put(Entries { ended_row, width, words, stride, count }, &self.leftovers);
            self.next = Some(ended_row.map_or([i, j + count], |i| [i + 1; 2]));
            taken += count;
        }
    }

    /// Panics if a coefficient is missing.
    pub fn assert_complete(&self) {
        assert!(self.next == Some([self.shape.variables(); 2]), "a coefficient is missing");
    }
}

impl Entries<'_> {
    /// The number of their bytes.
    pub fn bytes(&self) -> usize {
        self.count * self.width
    }

    /// Writes them to the start of `out`. This may also overwrite up to seven bytes after them.
    pub fn write(&self, out: &mut [u8]) {
        let done = match self.width.div_ceil(8) {
            0 => return,
            1 => self.write_words::<1>(out),
            2 => self.write_words::<2>(out),
            3 => self.write_words::<3>(out),
            4 => self.write_words::<4>(out),
            5 => self.write_words::<5>(out),
            6 => self.write_words::<6>(out),
            7 => self.write_words::<7>(out),
            8 => self.write_words::<8>(out),
            _ => 0,
        };
        for i in done..self.count {
            for (word, bytes) in out[i * self.width..][..self.width].chunks_mut(8).enumerate() {
                bytes.copy_from_slice(
                    &self.words[word * self.stride + i].to_le_bytes()[..bytes.len()],
                );
            }
        }
    }

    /// Writes entries as whole words, whose spare bytes the next entry overwrites. Returns how many there
    /// was room for.
    fn write_words<const WORDS: usize>(&self, mut out: &mut [u8]) -> usize {
        let Self { width, words, stride, count, .. } = *self;
        let sources: [&[u64]; WORDS] =
            core::array::from_fn(|word| &words[word * stride..][..count]);
        let width = width.min(8 * WORDS);
        for i in 0..count {
            let Some(entry) = out.get_mut(..8 * WORDS) else { return i };
            for (bytes, source) in entry.as_chunks_mut().0.iter_mut().zip(sources) {
                *bytes = source[i].to_le_bytes();
            }
            out = &mut out[width..];
        }
        count
    }
}
