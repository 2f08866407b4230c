//! Clearing the stack after secret work.

/// How much stack to wipe: a bound on what the work uses in an optimised build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// 24 KiB, for work so quick that the full wipe would slow it noticeably.
    Shallow,
    /// 48 KiB, which covers any work in mqsig.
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
