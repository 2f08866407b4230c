//! What `mqsig` must know of a set without running it.

use core::fmt;

use scheme::{Describe, MessageHash, Profile, Standing};

use crate::Parameters;

impl Parameters {
    /// Its sizes, and the standing of numbers that nobody has studied.
    pub const fn profile(&self) -> Profile {
        let lens = [self.seed_len(), self.public_key_len(), self.signature_len()];
        let hash = MessageHash::Shake(self.level());
        Profile {
            expands_when_loaded: true,
            ..Profile::new(Standing::unassessed("mayo"), lens, hash)
        }
    }
}

impl Describe for Parameters {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        let (shape, vectors, round) = (self.shape(), self.vectors(), self.round() as usize);
        let (n, m, oil) = (shape.variables(), shape.equations(), shape.oil());
        write!(out, "mayo level={level} n={n} m={m} oil={oil} vectors={vectors} round={round}")
    }
}
