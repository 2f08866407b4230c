//! The facts about a scheme's numbers that need no arithmetic.

use core::fmt;

use crate::{MessageHash, wipe::Depth};

/// What `mqsig` must know of a set without running its scheme.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// What is known of any set with these numbers. A named set may know more.
    pub standing: Standing,
    /// The bytes of a secret key, which is a seed.
    pub seed_len: usize,
    /// The bytes of a public key.
    pub public_key_len: usize,
    /// The bytes of a signature, or of a ciphertext.
    pub output_len: usize,
    /// How a message is hashed.
    pub hash: MessageHash,
    /// The bytes of a second encoding of the secret key, which is the seed and then its expansion.
    pub expanded_key_len: Option<usize>,
    /// Whether the message comes before the signature where NIST's API joins the two.
    pub puts_message_first: bool,
    /// Whether a key expands its seed as soon as it is loaded. A fault in a seed that waits to be expanded
    /// would reach both the signer and its check.
    pub expands_when_loaded: bool,
    /// How much stack signing uses once the key is expanded, and so how much must be wiped.
    pub signing_depth: Depth,
}

impl Profile {
    /// The profile with these lengths of a seed, a public key and an output, and with nothing unusual.
    pub const fn new(standing: Standing, lens: [usize; 3], hash: MessageHash) -> Self {
        let [seed_len, public_key_len, output_len] = lens;
        Self {
            standing,
            seed_len,
            public_key_len,
            output_len,
            hash,
            expanded_key_len: None,
            puts_message_first: false,
            expands_when_loaded: false,
            signing_depth: Depth::Any,
        }
    }
}

/// How a set stands against the known attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The name of its family of schemes, such as `gemss`.
    pub family: &'static str,
    /// What is known of its security.
    pub status: Status,
    /// The reason for the status, in a few words.
    pub attack: &'static str,
}

impl Standing {
    /// That of a custom set in a family with no known break.
    pub const fn unassessed(family: &'static str) -> Self {
        let attack = "these numbers are not a published set, and mqsig has not studied them";
        Self { family, status: Status::Unassessed, attack }
    }
}

/// What is known of a set's security. Any set but a [candidate](Self::Candidate) is for study only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A published attack costs far less than the claimed level.
    Broken,
    /// It is a special case of a broken scheme, and the published attack on that should carry over.
    PresumedBroken,
    /// An attack is published, which leaves the claimed level unsupported.
    Attacked,
    /// It modifies a broken scheme, and no analysis of the modification is known.
    ParentBroken,
    /// A custom set whose attacks have not been studied here.
    Unassessed,
    /// In the third round of NIST's selection of additional signatures, as of December 2026. It is not
    /// a standard, its numbers may still change, and this code has had no audit.
    Candidate,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Broken => "broken",
            Self::PresumedBroken => "presumed broken",
            Self::Attacked => "attacked",
            Self::ParentBroken => "parent broken",
            Self::Unassessed => "unassessed",
            Self::Candidate => "candidate",
        })
    }
}
