//! Masks made from secret bits, and the one way for a secret to become public.
//!
//! A branch on a secret shows in the running time. So constant-time code selects with `value & mask`
//! instead, where the mask is all ones or all zeros. But the compiler turns that back into a branch if
//! it can see that the mask has only those two values. Every mask here passes through an optimisation
//! barrier that hides this.

use core::ops::Deref;

use crate::arch::opaque;

/// All ones if the lowest bit of `bit` is set, and zero otherwise.
#[inline(always)]
pub fn mask(bit: u64) -> u64 {
    opaque((bit & 1).wrapping_neg())
}

/// All ones if `word` is zero, and zero otherwise.
#[inline(always)]
pub fn zero_mask(word: u64) -> u64 {
    let word = opaque(word);
    mask((!word & word.wrapping_sub(1)) >> 63)
}

/// All ones unless `byte` is zero.
#[inline(always)]
pub fn nonzero_mask(byte: u8) -> u64 {
    opaque((opaque(byte.into()).wrapping_neg() as i64 >> 63) as u64)
}

/// All ones if `a < b`, and zero otherwise.
#[inline(always)]
pub fn less_mask(a: u64, b: u64) -> u64 {
    mask(opaque((!a & b) | (!(a ^ b) & a.wrapping_sub(b))) >> 63)
}

/// Marks `values` as secret. Under `--cfg mqsig_valgrind`, Valgrind then reports every branch and
/// address that depends on them. Otherwise this does nothing.
#[inline(always)]
pub fn classify<T: Copy>(values: &mut [T]) {
    mark(values, true);
}

/// Marks `values` as public although they were computed from secrets.
///
/// Each caller says why that is harmless, and is listed in mqsig's `docs/security.md`.
#[inline(always)]
pub fn declassify<T: Copy>(values: &mut [T]) {
    mark(values, false);
}

#[cfg(mqsig_valgrind)]
fn mark<T>(values: &mut [T], secret: bool) {
    use crabgrind::memcheck::{MemState, mark_memory};
    let state = if secret { MemState::Undefined } else { MemState::Defined };
    mark_memory(values.as_mut_ptr().cast(), size_of_val(values), state)
        .expect("not under Valgrind");
}

#[cfg(not(mqsig_valgrind))]
#[inline(always)]
fn mark<T>(_values: &mut [T], _secret: bool) {}

/// Makes a mask public, so that it can be branched on. See [`declassify`].
#[inline(always)]
pub fn reveal(mask: u64) -> bool {
    let mut value = [mask];
    declassify(&mut value);
    value[0] != 0
}

/// Bytes that came from outside, such as a signature that is being verified. Code that lets its input choose branches
/// or addresses takes this type, and so cannot be given a signer's values.
///
/// ```compile_fail,E0308
/// fn verify_vartime(signature: simd::secret::Public<'_>) {}
///
/// let unreleased = simd::Buffer::<u8>::zeroed(64);
/// verify_vartime(&unreleased[..]);
/// ```
#[derive(Clone, Copy)]
pub struct Public<'a>(&'a [u8]);

impl<'a> Public<'a> {
    /// Declares that anyone may know `bytes`. In mqsig, only the facade's verifying keys may call this. A Clippy rule
    /// refuses it everywhere else.
    #[inline]
    pub fn declare(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }
}

impl Deref for Public<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.0
    }
}
