//! A ring of public keys.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use signature::{Verifier, hazmat::PrehashVerifier};
use simd::Backend;
use trapdoor::{
    Digest, Level,
    ring::{Construction, Layout, Roster, Statement},
};

use super::{
    signature::RingSignature,
    support::{MAX_MEMBERS, check_size, member, ring_support},
};
use crate::{
    any::AnySet,
    error::{Error, Kind, RingError},
    keys::VerifyingKey,
    set::{Set, marker::SetChoice},
};

/// The public keys of a ring's members, for signing and verifying any number of messages.
///
/// The keys are hashed once, when the ring is made. Clones share its memory.
#[derive(Clone)]
pub struct Ring<S: SetChoice> {
    pub(super) layout: Layout,
    /// Selects the hash of messages.
    pub(super) level: Level,
    backend: Backend,
    pub(super) shared: Arc<Members<S>>,
}

/// A [`Ring`] whose set is chosen at run time.
pub type AnyRing = Ring<AnySet>;

pub(super) struct Members<S: SetChoice> {
    /// In the roster's order.
    keys: Vec<VerifyingKey<S>>,
    pub roster: Roster,
}

impl<S: SetChoice> Ring<S> {
    /// Makes a ring of these keys, whose order does not matter. It uses the chain construction, and the first
    /// key's back end.
    pub fn new(keys: impl IntoIterator<Item = VerifyingKey<S>>) -> Result<Self, Error> {
        let keys: Vec<VerifyingKey<S>> = keys.into_iter().take(MAX_MEMBERS + 1).collect();
        let (set, backend) =
            keys.first().map(|k| (k.set(), k.backend())).ok_or(RingError::Empty)?;
        if let Some(index) = keys.iter().position(|key| key.set() != set) {
            let (expected, found) = (set.name, keys[index].set().name);
            return Err(RingError::MixedSets { index, expected, found }.into());
        }
        let ((shape, level), construction) = (ring_support(set)?, Construction::Chain);
        check_size(set, construction, keys.len())?;

        let (roster, order) = Roster::new(set.name.stored(), keys.iter().map(VerifyingKey::to_vec))
            .map_err(|[first, second]| RingError::Duplicate { first, second })?;
        let keys = Vec::from_iter(order.into_iter().map(|index| keys[index].clone()));
        let layout = Layout { construction, shape, members: keys.len() };
        Ok(Self { layout, level, backend, shared: Arc::new(Members { keys, roster }) })
    }

    /// The same members under this construction, if they are within its [limit](super::member_limit). A ring
    /// accepts only signatures of its own construction.
    pub fn with_construction(self, construction: Construction) -> Result<Self, Error> {
        check_size(self.set(), construction, self.layout.members)?;
        Ok(Self { layout: Layout { construction, ..self.layout }, ..self })
    }

    /// Forces a back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The members' set.
    pub fn set(&self) -> &Set {
        self.shared.keys[0].set()
    }

    /// The construction.
    pub fn construction(&self) -> Construction {
        self.layout.construction
    }

    /// The members' keys, in the order in which their parts appear in a signature.
    pub fn members(&self) -> &[VerifyingKey<S>] {
        &self.shared.keys
    }

    /// The bytes of a signature.
    pub fn signature_len(&self) -> usize {
        self.layout.signature_len()
    }

    pub(super) fn with_statement<T>(
        &self,
        digest: &Digest,
        work: impl FnOnce(Statement<'_>) -> T,
    ) -> T {
        let members = Vec::from_iter(self.members().iter().map(|key| member(&*key.key)));
        let Self { layout, backend, ref shared, .. } = *self;
        work(Statement { layout, members: &members, ring: shared.roster.hash(), digest, backend })
    }
}

impl<S: SetChoice> Verifier<RingSignature<S>> for Ring<S> {
    fn verify(&self, message: &[u8], signature: &RingSignature<S>) -> signature::Result<()> {
        self.verify_prehash(&self.level.hash(&[message]), signature)
    }
}

impl<S: SetChoice> PrehashVerifier<RingSignature<S>> for Ring<S> {
    fn verify_prehash(
        &self,
        prehash: &[u8],
        signature: &RingSignature<S>,
    ) -> signature::Result<()> {
        self.set().check_is(signature.set())?;
        let [expected, found] =
            [self.construction(), signature.construction()].map(Kind::RingSignature);
        if expected != found {
            return Err(Error::WrongKind { expected, found }.into());
        }
        let digest = self.set().prehash(prehash)?.sha3(self.level);
        let valid = signature.members() == self.layout.members
            && self.with_statement(&digest, |statement| statement.verify(signature.as_ref()));
        valid.then_some(()).ok_or_else(signature::Error::new)
    }
}

impl<S: SetChoice> PartialEq for Ring<S> {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout && self.shared.roster.hash() == other.shared.roster.hash()
    }
}

impl<S: SetChoice> Eq for Ring<S> {}

impl<S: SetChoice> fmt::Debug for Ring<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ring({}, {} of {})", self.construction(), self.layout.members, self.set())
    }
}
