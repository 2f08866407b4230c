//! `release`: signing a folder's files together, with a name and a version.
//!
//! A *manifest* is an in-toto *statement*, which lists the files, inside a DSSE *envelope*, which holds the signatures.
//! A manifest is untrusted. No path in it is ever opened: the folder is listed, and each file is looked up.

mod comparison;
mod envelope;
mod folder;
mod json;
mod sign;
mod signers;
mod statement;
mod verify;

pub use envelope::PREFIX;
pub use sign::{cosign, holds_only_a_manifest_by, sign};
pub use signers::is_manifest;
pub use verify::verify;
