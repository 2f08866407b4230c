//! What `mqsig` must know of a set without running it.

use core::fmt;

use scheme::{Describe, MessageHash, Profile, Standing, wipe::Depth};

use crate::{Parameters, SEED_LEN};

impl Parameters {
    /// Its sizes, and the standing of numbers that nobody has studied.
    pub const fn profile(&self) -> Profile {
        let lens = [SEED_LEN, self.public_key_len(), self.signature_len()];
        Profile {
            expanded_key_len: Some(self.expanded_key_len()),
            puts_message_first: true,
            expands_when_loaded: true,
            signing_depth: Depth::Shallow,
            ..Profile::new(Standing::unassessed("uov"), lens, MessageHash::Salted)
        }
    }
}

impl Describe for Parameters {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        let shape = self.shape();
        let (order, n, m) = (shape.field().order(), shape.variables(), shape.equations());
        let compact = if self.has_compact_key() { " compact=true" } else { "" };
        write!(out, "uov level={level} field={order} n={n} m={m}{compact}")
    }
}
