//! The whole signature scheme, with its numbers as data.

#[cfg(feature = "alloc")]
mod definition;
mod description;
#[cfg(feature = "alloc")]
pub(crate) mod feistel;
mod in_place;
#[cfg(feature = "alloc")]
mod signing;
#[cfg(feature = "alloc")]
mod verifying;

use scheme::{MessageHash, Profile, Standing, Status};
#[cfg(feature = "alloc")]
pub use signing::ExpandedKey;
use trapdoor::{Salted, dual::DualMode};
#[cfg(feature = "alloc")]
pub use verifying::PublicKey;

use crate::Parameters;

/// The HFEv- trapdoor under a mode, from [`Design::check`](crate::Design::check). It implements the traits of
/// [`scheme`], and `mqsig` runs all its HFEv- sets through those.
///
/// A *mode* says how a message becomes targets for the trapdoor, and how their preimages become a signature.
/// GeMSS has the Feistel-Patarin mode (Algorithms 4 and 5 of the paper). The salted mode (section 6.2) and the
/// dual mode (section 9.4) are variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scheme {
    pub(crate) parameters: Parameters,
    pub(crate) mode: Mode,
    pub(crate) is_separated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    Feistel,
    Salted(Salted),
    Dual(DualMode),
}

impl Scheme {
    /// The numbers of the trapdoor.
    pub const fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// The dual mode, if it has that.
    pub const fn dual_mode(&self) -> Option<DualMode> {
        if let Mode::Dual(mode) = self.mode { Some(mode) } else { None }
    }

    /// Whether it has the salted mode.
    pub const fn is_salted(&self) -> bool {
        matches!(self.mode, Mode::Salted(_))
    }

    /// Whether it is [separated](crate::Design::separated).
    pub const fn is_separated(&self) -> bool {
        self.is_separated
    }

    /// Its sizes and its standing.
    pub const fn profile(&self) -> Profile {
        let (level, map_len) = (self.parameters.level(), self.parameters.shape().encoded_len());
        let [public_key, signature] = match self.mode {
            Mode::Feistel => [map_len, self.parameters.mode().signature_len()],
            Mode::Salted(mode) => [map_len, mode.signature_len()],
            Mode::Dual(mode) => [DualMode::PUBLIC_KEY_LEN, mode.signature_len()],
        };
        let attack = match self.mode {
            Mode::Dual(_) => {
                "published rank attacks recover the inner key, and by our own analysis signatures can be forged without it"
            }
            _ => "published rank attacks recover the secret key at far below the claimed cost",
        };
        let standing = Standing { family: "gemss", status: Status::Broken, attack };
        Profile::new(standing, [level.seed_len(), public_key, signature], MessageHash::Sha3(level))
    }
}
