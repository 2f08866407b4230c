//! The tests of the facade, except those that watch the whole heap.

mod batch;
mod custom;
mod decoding;
#[cfg(feature = "pem")]
mod definitions;
#[cfg(all(feature = "layered", feature = "multihfe"))]
mod hazmat;
#[cfg(all(feature = "layered", feature = "multihfe", feature = "serde", feature = "std"))]
mod idioms;
#[cfg(all(feature = "multihfe", feature = "pem"))]
mod kem;
#[cfg(feature = "mayo")]
mod mayo;
#[cfg(feature = "pem")]
mod pem;
#[cfg(all(
    feature = "mayo",
    feature = "pem",
    feature = "pkcs8",
    feature = "snova",
    feature = "uov"
))]
mod pkcs8;
#[cfg(all(feature = "getrandom", feature = "layered", feature = "multihfe", feature = "pem"))]
mod ring;
#[cfg(feature = "snova")]
mod snova;
mod traits;
#[cfg(all(feature = "pem", feature = "uov"))]
mod uov;

/// How errors name this set.
fn name(set: &str) -> mqsig::Name {
    mqsig::Set::find(set).unwrap().into()
}
