//! Progress bars, which appear only on a terminal.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use mqsig::{AnySigningKey, Backend, Family};

/// How long reading may take before it gets a bar.
pub const DELAY: Duration = Duration::from_millis(500);

/// The template of a bar that counts bytes.
pub const BYTES: &str = "{wide_bar} {bytes}/{total_bytes} {bytes_per_sec} {eta}";

/// A bar that shows nothing until it is first moved, and is cleared when dropped.
pub fn bar(len: Option<u64>, template: &str) -> Result<ProgressBar> {
    Ok(ProgressBar::with_draw_target(len, ProgressDrawTarget::stderr())
        .with_style(ProgressStyle::with_template(template)?)
        .with_finish(ProgressFinish::AndClear))
}

/// Sets the key's back end. In the dual mode it also expands the seed, which is slow, and shows a bar
/// meanwhile.
pub fn expand(key: AnySigningKey, backend: Backend) -> Result<AnySigningKey> {
    let key = key.with_backend(backend);
    if !matches!(key.set().family(), Family::Hfev(scheme) if scheme.dual_mode().is_some()) {
        return Ok(key);
    }
    let bar = bar(None, "building the key's tree {wide_bar} {percent}%")?;
    key.expand(|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    Ok(key)
}
