//! Reading files and standard input.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use mqsig::{MessageHasher, Set};
use zeroize::Zeroizing;

use crate::{progress, secrets, streams, text};

/// The largest file of keys, of a signature or of a manifest.
pub const LIMIT: u64 = 64 << 20;

/// Whether `path` stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses `-` for two files before either is read. [`streams`] finds the other spellings.
pub fn check_one_standard_input<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let count = paths.into_iter().filter(|path| is_standard(path)).count();
    ensure!(count <= 1, streams::ONE_STANDARD_INPUT);
    Ok(())
}

/// A path as a message shows it, on one line. A key that was given in place of a path is withheld.
pub fn name(path: &Path) -> String {
    let spelling = path.to_string_lossy();
    if is_standard(path) {
        "standard input".into()
    } else if secrets::is_in_path(path) {
        secrets::stand_in(&spelling).into()
    } else {
        text::one_line(&spelling)
    }
}

/// `path` with `suffix` after its whole name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A reader, and its length if it has one.
type Opened = (Box<dyn Read>, Option<u64>);

fn open(path: &Path) -> Result<Opened> {
    streams::claim(path)?;
    Ok(if is_standard(path) { (Box::new(standard_input()?), None) } else { open_file(path)? })
}

fn open_file(path: &Path) -> io::Result<Opened> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((Box::new(file), metadata.is_file().then_some(metadata.len())))
}

/// Standard input, bypassing the standard library's buffer, which is never wiped.
fn standard_input() -> io::Result<impl Read> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdin())
        .try_clone_to_owned()
        .map(File::from);
    #[cfg(not(any(unix, windows)))]
    Ok(io::stdin())
}

/// The whole of a key or signature file.
pub fn read_limited(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    let contents = open(path).and_then(read_whole).with_context(|| name(path))?;
    streams::remember(path, &contents);
    Ok(contents)
}

/// The same for a regular file that the command only looks at, and does not take as an input.
pub fn peek(path: &Path) -> Option<Zeroizing<Vec<u8>>> {
    read_whole(path.is_file().then(|| open_file(path))?.ok()?).ok()
}

fn read_whole((mut reader, len): Opened) -> Result<Zeroizing<Vec<u8>>> {
    const TOO_LARGE: &str = "too large: a key, a signature or a manifest has at most 64 MiB";
    ensure!(len.is_none_or(|len| len <= LIMIT), TOO_LARGE);
    // One byte more than the file, so that its end is found without growing.
    let mut bytes = Zeroizing::new(vec![0; len.unwrap_or(4096) as usize + 1]);
    let mut filled = 0;
    loop {
        match reader.read(&mut bytes[filled..]) {
            Ok(0) => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => filled += result?,
        }
        ensure!(filled as u64 <= LIMIT, TOO_LARGE);
        if filled == bytes.len() {
            // Grow by hand, because a vector that reallocates leaves its old contents unwiped.
            let mut larger = Zeroizing::new(vec![0; (2 * filled).min(LIMIT as usize + 1)]);
            larger[..filled].copy_from_slice(&bytes);
            bytes = larger;
        }
    }
    bytes.truncate(filled);
    Ok(bytes)
}

/// Fails if an input is missing. Call it first, or the error would be about the output beside that input.
pub fn check_exists(path: &Path) -> Result<()> {
    if !is_standard(path) {
        path.metadata().with_context(|| name(path))?;
    }
    Ok(())
}

/// Absorbs a message of any size, in constant memory.
pub fn hash_message(path: &Path, set: &Set) -> Result<MessageHasher> {
    let mut hasher = set.hasher();
    stream(path, |piece| hasher.update(piece)).map(|()| hasher)
}

/// Gives a file to `take` in pieces, with a progress bar once that takes long.
pub fn stream(path: &Path, mut take: impl FnMut(&[u8])) -> Result<()> {
    let (mut reader, len) = open(path).with_context(|| name(path))?;
    let template = match len {
        Some(_) => progress::BYTES,
        None => "{spinner} {bytes} {bytes_per_sec}",
    };
    // Zeroing a large buffer would cost more than reading a small file.
    let mut buffer = vec![0; len.map_or(1 << 16, |len| len.clamp(1 << 10, 1 << 16) as usize)];
    let (start, mut bar, mut total) = (Instant::now(), None, 0);
    loop {
        let count = match reader.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => result.with_context(|| name(path))?,
        };
        take(&buffer[..count]);
        total += count as u64;
        if bar.is_none() && start.elapsed() > progress::DELAY {
            bar = Some(progress::bar(len, template)?);
        }
        bar.iter().for_each(|bar| bar.set_position(total));
    }
}
