//! Reading files and standard input.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use mqsig::Set;
use zeroize::Zeroizing;

/// The largest key or signature file.
const LIMIT: u64 = 64 << 20;

/// How long a message takes before it gets a progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Whether `path` stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn check_one_standard_input<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let count = paths.into_iter().filter(|path| is_standard(path)).count();
    ensure!(count <= 1, "standard input can serve as only one of the files");
    Ok(())
}

/// A path for a message, on one line and with no control characters for a terminal to obey.
pub fn name(path: &Path) -> String {
    if is_standard(path) {
        return "standard input".into();
    }
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    path.to_string_lossy().chars().map(escape).collect()
}

/// `path` with `suffix` after its whole name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A reader, and its length if it has one.
fn open(path: &Path) -> io::Result<(Box<dyn Read>, Option<u64>)> {
    if is_standard(path) {
        return Ok((Box::new(io::stdin().lock()), None));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((Box::new(file), metadata.is_file().then_some(metadata.len())))
}

/// The whole of a key or signature file.
pub fn read_limited(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    let read = || {
        const TOO_LARGE: &str = "too large: a key or signature file has at most 64 MiB";
        let (reader, len) = open(path)?;
        ensure!(len.is_none_or(|len| len <= LIMIT), TOO_LARGE);
        // Room for any secret key, so that growing leaves no copy of one.
        let mut bytes = Zeroizing::new(Vec::with_capacity(len.unwrap_or(0) as usize + 4096));
        reader.take(LIMIT + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= LIMIT, TOO_LARGE);
        Ok(bytes)
    };
    read().with_context(|| name(path))
}

/// The digest of a message of any size, in constant memory.
pub fn hash_message(path: &Path, set: &Set) -> Result<Vec<u8>> {
    let (mut reader, len) = open(path).with_context(|| name(path))?;
    let template = match len {
        Some(_) => "{wide_bar} {bytes}/{total_bytes} {bytes_per_sec} {eta}",
        None => "{spinner} {bytes} {bytes_per_sec}",
    };
    let bar = crate::progress::bar(len, template)?;
    let (mut hasher, mut buffer, mut total) = (set.hasher(), vec![0; 1 << 16], 0);
    let start = Instant::now();
    loop {
        let count = match reader.read(&mut buffer) {
            Ok(0) => return Ok(hasher.finalize()),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => result.with_context(|| name(path))?,
        };
        hasher.update(&buffer[..count]);
        total += count as u64;
        if start.elapsed() > PATIENCE {
            bar.set_position(total);
        }
    }
}
