//! What `mqsig` must know of a set without running it.

use core::fmt;

use scheme::{Describe, MessageHash, Profile, Standing};

use crate::{DIGEST_LEVEL, KeyDigest, Parameters, SEED_LEN};

impl Parameters {
    /// Its sizes, and the standing of numbers that nobody has studied.
    pub const fn profile(&self) -> Profile {
        let lens = [SEED_LEN, self.public_key_len(), self.signature_len()];
        Profile {
            expanded_key_len: Some(SEED_LEN + size_of::<KeyDigest>()),
            expands_when_loaded: true,
            ..Profile::new(Standing::unassessed("snova"), lens, MessageHash::Shake(DIGEST_LEVEL))
        }
    }
}

impl Describe for Parameters {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        let (n, m, oil) = (self.n(), self.matrices(), self.oil());
        let (block, vectors) = (self.block(), self.vectors());
        write!(out, "snova level={level} n={n} m={m} oil={oil} block={block} vectors={vectors}")
    }
}
