//! The inputs that can be read only once: standard input, pipes and devices.
//!
//! A second read of one gives nothing, which would pass for an empty message. One stream can have many names,
//! so this goes by its identity.

use std::{cell::RefCell, collections::HashMap, path::Path};

use anyhow::{Result, ensure};

use crate::{
    identity::{ContentHash, Identity},
    input::is_standard,
};

pub const ONE_STANDARD_INPUT: &str = "standard input can serve as only one of the files";

/// An input that can be read only once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Stream {
    Standard,
    Other(Identity),
}

thread_local! {
    /// The streams that were opened, with the hash of each that was read whole. Only the main thread reads.
    static USED: RefCell<HashMap<Stream, Option<ContentHash>>> = RefCell::default();
}

impl Stream {
    /// `None` if `path` can be read again.
    pub fn at(path: &Path) -> Option<Self> {
        if is_standard(path) {
            return Some(Self::Standard);
        }
        let (kind, identity) = (path.metadata().ok()?.file_type(), Identity::of(path).ok()?);
        // Even if that is a regular file: on some systems, a link to it shares its position.
        if Identity::of_standard_input().as_ref() == Some(&identity) {
            return Some(Self::Standard);
        }
        (!kind.is_file() && !kind.is_dir()).then_some(Self::Other(identity))
    }

    /// The hash of what it gave, once it has been read whole. Nothing else shows which file was piped in.
    pub fn hash(&self) -> Option<ContentHash> {
        USED.with_borrow(|used| *used.get(self)?)
    }
}

/// Refuses a stream that was opened before. Call this first, because opening a drained pipe can block.
pub fn claim(path: &Path) -> Result<()> {
    let Some(stream) = Stream::at(path) else { return Ok(()) };
    let cause = match stream {
        Stream::Standard => ONE_STANDARD_INPUT,
        Stream::Other(_) => "a pipe or a device can serve as only one of the files",
    };
    ensure!(USED.with_borrow(|used| !used.contains_key(&stream)), cause);
    USED.with_borrow_mut(|used| used.insert(stream, None));
    Ok(())
}

/// Records what was read from `path`, if that is a stream.
pub fn remember(path: &Path, contents: &[u8]) {
    if let Some(stream) = Stream::at(path) {
        USED.with_borrow_mut(|used| used.insert(stream, Some(ContentHash::of(contents))));
    }
}
