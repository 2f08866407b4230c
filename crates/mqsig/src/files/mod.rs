//! The layouts of files. Nothing here knows a key: it deals in sets and raw encodings.

#[cfg(feature = "pkcs8")]
pub mod identifiers;
#[cfg(feature = "pem")]
pub mod pem;
#[cfg(feature = "pkcs8")]
pub mod standard;
