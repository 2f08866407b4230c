//! A cell that is filled once, and that a `fork` cannot leave locked.

use alloc::boxed::Box;

use once_cell::race::OnceBox;

/// Threads that find the cell empty may each make a value, and one is kept. With `std` they take turns
/// instead, so that only the first does the work.
pub struct Once<T> {
    value: OnceBox<T>,
    #[cfg(feature = "std")]
    turns: Turns,
}

impl<T> Once<T> {
    pub fn new() -> Self {
        Self {
            value: OnceBox::new(),
            #[cfg(feature = "std")]
            turns: Turns::default(),
        }
    }

    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        self.get().unwrap_or_else(|| {
            #[cfg(feature = "std")]
            let _turn = self.turns.take();
            self.value.get_or_init(|| Box::new(make()))
        })
    }
}

/// A lock that only the first process to use it waits for. A forked child has no copy of the thread that may
/// hold the lock, and would wait for ever.
#[cfg(feature = "std")]
#[derive(Default)]
struct Turns {
    lock: std::sync::Mutex<()>,
    process: once_cell::race::OnceNonZeroUsize,
}

#[cfg(feature = "std")]
impl Turns {
    fn take(&self) -> Option<std::sync::MutexGuard<'_, ()>> {
        // Other systems do not fork, and some panic when asked for the process.
        let id = if cfg!(unix) { std::process::id() as usize } else { 1 };
        let this = core::num::NonZero::new(id)?;
        (self.process.get_or_init(|| this) == this).then(|| self.lock.lock().ok())?
    }
}
