//! Sets that are chosen at run time. This layer links every enabled family, and typed keys use none of it.

mod dispatch;
mod keys;

use alloc::{boxed::Box, sync::Arc};

pub use keys::{AnySignature, AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef};

use crate::{
    error::Error,
    set::{Family, Set, marker::SetChoice},
};

/// The type parameter of a key or a signature whose [`Set`] is chosen at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnySet(Held);

/// A named set lives for ever. A custom one is shared by the values that come from one key, and is freed with
/// the last of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Held {
    Named(&'static Set),
    Custom(Arc<Set>),
}

impl AnySet {
    /// Holds a set of any family.
    pub(crate) fn hold(set: &Set) -> Self {
        let named = Set::all_with_kem().iter().find(|&&named| named == set);
        Self(named.map_or_else(|| Held::Custom(Arc::new(*set)), |&named| Held::Named(named)))
    }
}

impl SetChoice for AnySet {
    type SignatureBytes = Box<[u8]>;
    type Scheme = Family;

    fn fixed() -> Option<Self> {
        None
    }

    fn choose(set: &Set) -> Result<Self, Error> {
        set.is_for_signatures().then(|| Self::hold(set)).ok_or(Error::NotForSignatures(set.name))
    }

    fn set(&self) -> &Set {
        match &self.0 {
            Held::Named(set) => set,
            Held::Custom(set) => set,
        }
    }

    fn scheme(&self) -> &Family {
        self.set().family()
    }
}
