//! Clearing the stack after secret work.

/// A bound on the stack that work uses in an optimised build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// For work so quick that the full wipe would be a real share of it.
    Shallow,
    /// For any work of this project's.
    Any,
}

/// Runs `work` in a frame of its own, and then overwrites the stack that it used.
pub fn wiping_stack<T>(depth: Depth, work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn call<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let result = call(work);
    match depth {
        Depth::Shallow => zeroize::zeroize_stack::<{ 24 << 10 }>(),
        Depth::Any => zeroize::zeroize_stack::<{ 48 << 10 }>(),
    }
    result
}
