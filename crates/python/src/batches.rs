//! Long work that Ctrl-C can stop.
//!
//! Python acts on a signal only when its main thread asks, and one signature can take seconds. So the work
//! runs on a thread of its own, which the caller can leave behind.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};

/// How often the caller looks for a signal, and how long a share may take before shares stop growing.
const TICK: Duration = Duration::from_millis(50);

/// Gives `items` to `work` in shares, and joins the results. The first share has `first` items. A thread that
/// was left behind stops after its current share.
pub fn in_shares<T: Send + 'static, R: Send + 'static>(
    py: Python<'_>,
    items: Vec<T>,
    first: usize,
    work: impl Fn(&[T]) -> PyResult<Vec<R>> + Send + 'static,
) -> PyResult<Vec<R>> {
    let ((sender, mut receiver), count) = (mpsc::channel(), items.len());
    thread::Builder::new().spawn(move || {
        let (mut rest, mut size) = (&items[..], first);
        while let Some(share) =
            rest.split_off(..size.min(rest.len())).filter(|share| !share.is_empty())
        {
            let start = Instant::now();
            if sender.send(work(share)).is_err() {
                break;
            }
            size *= if start.elapsed() < TICK { 2 } else { 1 };
        }
    })?;
    let mut results = Vec::with_capacity(count);
    while results.len() < count {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(TICK)) {
            Ok(share) => results.extend(share?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("a batch was cut short"));
            }
        }
        py.check_signals()?;
    }
    Ok(results)
}
