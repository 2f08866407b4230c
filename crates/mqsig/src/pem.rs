//! The text files of the `mqsig` program: a raw encoding in PEM, labelled with its set and kind.
//!
//! ```
//! use mqsig::{AnySigningKey, RedGemss128, SigningKey};
//!
//! let text = SigningKey::<RedGemss128>::try_from(&[7; 16][..])?.to_pem();
//! assert!(text.starts_with("-----BEGIN MQSIG REDGEMSS128 PRIVATE KEY-----\n"));
//! assert_eq!(AnySigningKey::from_pem(&text)?.set().name(), "redgemss128");
//! # Ok::<(), mqsig::Error>(())
//! ```
//!
//! A custom set's files also have the header `Parameters:`, with the set's [definition](crate::Set::define).
//! Its numbers can be so small that anyone can forge signatures. So a public key of a custom set is read only
//! into a type that fixes the set, or by `from_pem_with_set`.
//!
//! Reading ignores text around the block, a byte-order mark, and all ASCII white space inside the block. The
//! text may be UTF-8, or UTF-16 with a byte-order mark. A text with several blocks is refused.
//!
//! With the feature `pkcs8`, reading also takes the standard `PRIVATE KEY` and `PUBLIC KEY` files, as text or
//! in their binary form, DER. It finds their set from its object identifier.

use alloc::string::String;

pub use crate::files::pem::from_utf_16;
use crate::{
    error::{Error, Kind},
    files::pem::File,
};

/// What a PEM text claims to hold: its kind, and the name of its set.
///
/// This reads only the label, except in a standard key file, which must be decoded to find its set.
///
/// A custom set can have any name, so ask for the [`definition`] too.
pub fn identify(text: impl AsRef<[u8]>) -> Result<(Kind, String), Error> {
    let file = File::find(text.as_ref())?;
    let name = match (file.claim, file.kind) {
        (Some(claim), _) => claim.name,
        (None, Kind::SecretKey) => crate::AnySigningKey::from_pem(&text)?.set().name().into(),
        (None, _) => File::public_key(text.as_ref(), None)?.claim()?.name.clone(),
    };
    Ok((file.kind, name))
}

/// The [definition](crate::Set::define) in a text's header, if its set is a custom one. It is not checked.
pub fn definition(text: impl AsRef<[u8]>) -> Result<Option<String>, Error> {
    Ok(File::find(text.as_ref())?.claim.and_then(|claim| claim.definition))
}
