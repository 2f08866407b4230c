//! Telling the user how a set stands against the known attacks.

use mqsig::{Set, Status};

use crate::arguments::Format;

/// One line with the set's status and the reason for it.
pub fn describe(set: &Set) {
    let standing = format!("{set}: {}: {}.", set.status(), set.attack());
    crate::note(&match set.status() {
        Status::Candidate => standing,
        _ => format!("warning: {standing} Do not protect real data with it."),
    });
}

impl Format {
    /// Warns of a set that is no candidate, if only a file chose it. Whoever names a set knows of it.
    pub fn warn_unless_chosen(&self, set: &Set) {
        if self.scheme.is_none() && set.status() != Status::Candidate {
            describe(set);
        }
    }
}
