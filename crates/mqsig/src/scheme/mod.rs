//! What the keys need from a scheme. Behind these traits nothing is generic, so every kernel is
//! compiled once, in its own crate.

mod dual;
pub mod hfev;
#[cfg(feature = "layered")]
mod layered;
#[cfg(feature = "multihfe")]
mod multihfe;
mod salted;
#[cfg(feature = "small-fields")]
pub mod small;

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::any::Any;

use simd::Backend;
use trapdoor::{
    Digest, Level, Random, Xof,
    dual::DualMode,
    ring::{MemberShape, Sampler},
};

use crate::{Error, SignError, Status, wipe::Depth};

/// Hears how many of how many steps of a long computation are done.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// What the sets of a family share.
pub struct Family {
    pub name: &'static str,
    pub status: Status,
    pub attack: &'static str,
}

/// A trapdoor with its parameters, under a signature mode. Callers check lengths first.
pub trait Scheme: Sync {
    fn family(&self) -> &'static Family;

    /// The level that selects the hash, the seed's length and its stream.
    fn level(&self) -> Level;

    fn claimed_level(&self) -> usize {
        self.level().bits()
    }

    fn public_key_len(&self) -> usize;

    fn signature_len(&self) -> usize;

    /// See [`crate::Set::is_separated`].
    fn is_separated(&self) -> bool;

    /// The `Parameters` of the trapdoor's crate.
    fn parameters(&self) -> &dyn Any;

    /// The size of its public maps, if its keys can form rings.
    fn member_shape(&self) -> Option<MemberShape>;

    fn dual_mode(&self) -> Option<DualMode> {
        None
    }

    /// Reads a key from the stream of a seed.
    fn expand(
        &'static self,
        stream: Xof,
        backend: Backend,
        progress: Progress<'_>,
    ) -> Box<dyn Secret>;

    fn decode_public(&'static self, bytes: &[u8]) -> Result<Arc<dyn Public>, Error>;

    /// Refuses all but the one encoding of a signature.
    fn check_signature(&self, bytes: &[u8]) -> Result<(), Error>;
}

/// An expanded seed, wiped on drop.
pub trait Secret: Send + Sync {
    fn public(&self, backend: Backend) -> Arc<dyn Public>;

    fn sign(
        &self,
        backend: Backend,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError>;

    /// The trapdoor itself, if the public key is its map.
    fn sampler(&self) -> Option<&dyn Sampler> {
        None
    }

    fn signing_depth(&self) -> Depth {
        Depth::Any
    }

    /// Leaves out the fault check where it takes a real share of the time.
    fn sign_unchecked(
        &self,
        backend: Backend,
        digest: &Digest,
        random: &mut dyn Random,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        self.sign(backend, digest, random, signature)
    }
}

/// A decoded public key.
pub trait Public: Send + Sync {
    fn encode(&self) -> Vec<u8>;

    /// The quadratic map, if the key is one.
    fn map(&self) -> &dyn Any {
        &()
    }

    fn verify(&self, backend: Backend, digest: &Digest, signature: &[u8]) -> bool;

    fn verify_batch(
        &self,
        backend: Backend,
        digests: &[Digest],
        signatures: &[&[u8]],
    ) -> Vec<bool> {
        let items = digests.iter().zip(signatures);
        items.map(|(digest, signature)| self.verify(backend, digest, signature)).collect()
    }

    /// The same key in a form that verifies faster, if there is one.
    fn prepare(&self) -> Option<Arc<dyn Public>> {
        None
    }
}
