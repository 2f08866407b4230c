//! Slicing for inner loops.
//!
//! `&items[at..][..len]` tests both ends, and the compiler keeps both tests in a kernel's inner loop. They can take
//! a fifth of its time.

/// The `len` items from index `at` on. Panics if there are not that many.
///
/// If `len` and the slice stay the same in a loop, this leaves a single comparison there.
#[inline(always)]
pub fn window<T>(items: &[T], at: usize, len: usize) -> &[T] {
    assert!(at < starts(items.len(), len));
    // SAFETY: `at + len` is at most the length of `items`.
    unsafe { items.get_unchecked(at..at + len) }
}

/// Like [`window`].
#[inline(always)]
pub fn window_mut<T>(items: &mut [T], at: usize, len: usize) -> &mut [T] {
    assert!(at < starts(items.len(), len));
    // SAFETY: `at + len` is at most the length of `items`.
    unsafe { items.get_unchecked_mut(at..at + len) }
}

/// How many indices a window can start at.
#[inline(always)]
fn starts(total: usize, len: usize) -> usize {
    total.saturating_add(1).saturating_sub(len)
}

/// Windows of one length, at equal distances. A loop over their indices needs no comparison but its own.
#[derive(Clone, Copy)]
pub struct Windows<'a, T> {
    /// It holds all the windows.
    items: &'a [T],
    len: usize,
    stride: usize,
    count: usize,
}

impl<'a, T> Windows<'a, T> {
    /// `count` windows of `len` items. The first starts at index `at`, and each other one `stride` items after the
    /// one before. Panics unless they all lie in `items`.
    #[inline(always)]
    pub fn new(items: &'a [T], at: usize, len: usize, stride: usize, count: usize) -> Self {
        let span =
            count.saturating_sub(1).checked_mul(stride).and_then(|last| last.checked_add(len));
        Self {
            items: window(items, at, span.expect("the windows are too far apart")),
            len,
            stride,
            count,
        }
    }

    /// Panics unless `index` is below their number.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &'a [T] {
        assert!(index < self.count);
        // SAFETY: `new` has tested the last window, and no other one ends later.
        unsafe { self.items.get_unchecked(index * self.stride..index * self.stride + self.len) }
    }
}

/// Like [`Windows`], for windows that lie end to end and are written.
pub struct WindowsMut<'a, T> {
    items: &'a mut [T],
    len: usize,
    count: usize,
}

impl<'a, T> WindowsMut<'a, T> {
    /// The first `count` windows of `len` items. Panics unless they all lie in `items`.
    #[inline(always)]
    pub fn new(items: &'a mut [T], len: usize, count: usize) -> Self {
        let span = count.checked_mul(len).expect("the windows are too long");
        Self { items: &mut items[..span], len, count }
    }

    /// Panics unless `index` is below their number.
    #[inline(always)]
    pub fn get(&mut self, index: usize) -> &mut [T] {
        assert!(index < self.count);
        // SAFETY: `new` has tested the last window, and no other one ends later.
        unsafe { self.items.get_unchecked_mut(index * self.len..(index + 1) * self.len) }
    }
}
