//! Reading entries in their order, from a stored key or from a stream that is never stored.

use super::{MAX_ENTRY, Origin, words::OVERREAD};
use crate::Stream;

/// The bytes of a stream that are made at a time. A stream is asked for fewer than this beyond its last entry.
pub const READ_AHEAD: usize = 8 * Stream::CHUNK;

pub struct Reader<'a> {
    origin: Origin<'a>,
    /// The bytes of an entry.
    len: usize,
    /// The offset in `origin` of the next entry.
    position: usize,
    /// The offset in a stream at which `room` ends.
    made: usize,
    /// The end of the stream's previous piece, its latest piece, and spare bytes.
    room: [u8; MAX_ENTRY + READ_AHEAD + OVERREAD],
}

impl<'a> Reader<'a> {
    /// A reader of entries of `len` bytes, which has none until [`Self::seek`].
    pub fn new(len: usize) -> Self {
        Self { origin: Origin::Stored(&[]), len, position: 0, made: 0, room: [0; _] }
    }

    pub fn seek(&mut self, origin: Origin<'a>, position: usize) {
        (self.origin, self.position) = (origin, position);
        self.made = position - position % Stream::CHUNK;
    }

    /// Takes at least one entry, and at most `most`. Returns their number, and bytes that start with them. At least
    /// [`OVERREAD`] more bytes follow.
    pub fn take(&mut self, most: usize) -> (usize, &[u8]) {
        let (start, len) = (self.position, self.len);
        let bytes = match self.origin {
            Origin::Stored(bytes) if start + len + OVERREAD <= bytes.len() => &bytes[start..],
            Origin::Stored(bytes) => {
                self.room[..len].copy_from_slice(&bytes[start..][..len]);
                &self.room[..len + OVERREAD]
            }
            Origin::Streamed(stream) => {
                if start + len > self.made {
                    self.room.copy_within(READ_AHEAD..READ_AHEAD + MAX_ENTRY, 0);
                    stream.fill(self.made, &mut self.room[MAX_ENTRY..][..READ_AHEAD]);
                    self.made += READ_AHEAD;
                }
                &self.room[MAX_ENTRY + READ_AHEAD - (self.made - start)..]
            }
        };
        let whole = bytes.len() - OVERREAD;
        let count = if most * len <= whole { most } else { whole / len };
        self.position += count * len;
        (count, bytes)
    }
}
