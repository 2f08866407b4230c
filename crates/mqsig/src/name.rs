//! The names of sets.

use core::{fmt, ops::Deref};

/// Stands before the name of a custom set that has taken a named set's name. No name in a file can have it.
const MARK: &str = "custom-";
const MAX_LEN: usize = 40;

/// A set's name, as a value that needs no heap. It dereferences to a `str`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name {
    /// The mark, and then the name that files hold.
    bytes: [u8; MARK.len() + MAX_LEN],
    /// Where the name that is shown starts and ends.
    start: u8,
    end: u8,
}

impl Name {
    pub(crate) const RULE: &str = "a set's name must be 1 to 40 lower-case letters and digits";

    /// A name goes into PEM labels and into the comments of exported scripts, so it has only harmless
    /// characters. Only the named sets may have hyphens.
    pub(crate) const fn new(name: &str, may_have_hyphens: bool) -> Option<Self> {
        let mut rest = name.as_bytes();
        while let ([b'a'..=b'z' | b'0'..=b'9', tail @ ..], _) | ([b'-', tail @ ..], true) =
            (rest, may_have_hyphens)
        {
            rest = tail;
        }
        if !rest.is_empty() || name.is_empty() || name.len() > MAX_LEN {
            return None;
        }
        let mut bytes = [0; _];
        let (mark, room) = bytes.split_at_mut(MARK.len());
        mark.copy_from_slice(MARK.as_bytes());
        room.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Some(Self { bytes, start: MARK.len() as u8, end: (MARK.len() + name.len()) as u8 })
    }

    /// The name of a custom set, which is marked if `is_taken` says that it finds a named one. A name that is
    /// shown may be given again.
    #[cfg(feature = "alloc")]
    pub(crate) fn custom(given: &str, is_taken: impl FnOnce(&str) -> bool) -> Option<Self> {
        let name = Self::new(given.strip_prefix(MARK).unwrap_or(given), false)?;
        if is_taken(&name) {
            Some(Self { start: 0, ..name })
        } else {
            (*name == *given).then_some(name)
        }
    }

    /// The name as it is shown.
    pub const fn as_str(&self) -> &str {
        self.from(self.start as usize)
    }

    /// The name that files hold and that keys are derived from.
    pub(crate) const fn stored(&self) -> &str {
        self.from(MARK.len())
    }

    const fn from(&self, start: usize) -> &str {
        match str::from_utf8(self.bytes.split_at(self.end as usize).0.split_at(start).1) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
