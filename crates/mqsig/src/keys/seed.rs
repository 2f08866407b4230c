//! A secret key's seed, and what it expands to.

use alloc::{sync::Arc, vec, vec::Vec};

use ctutils::{Choice, CtEq};
use scheme::{Fuse, NamedSeed};
use signature::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::once::Once;
use crate::{
    error::{Error, Kind},
    set::Set,
};

/// A seed that is expanded to a `K` on first use. Its clones share both, and the fuse that stops them after a
/// fault.
pub struct Seed<K> {
    shared: Arc<(Zeroizing<Vec<u8>>, Fuse)>,
    expanded: Arc<Once<Arc<K>>>,
}

impl<K> Seed<K> {
    pub fn new(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        set.check_len(Kind::SecretKey, bytes.len()).map(|()| Self::own(bytes.to_vec().into()))
    }

    /// A new seed, from one request to `rng`.
    pub fn draw<R: TryCryptoRng + ?Sized>(set: &Set, rng: &mut R) -> Result<Self, R::Error> {
        let mut bytes = Zeroizing::new(vec![0; set.seed_len()]);
        rng.try_fill_bytes(&mut bytes).map(|()| Self::own(bytes))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.shared.0
    }

    pub fn named<'a>(&'a self, set: &'a Set) -> NamedSeed<'a> {
        NamedSeed { set: set.name.stored(), bytes: self.bytes() }
    }

    pub fn fuse(&self) -> &Fuse {
        &self.shared.1
    }

    pub fn expanded(&self, expand: impl FnOnce() -> K) -> &K {
        self.expanded.get_or_init(|| Arc::new(expand()))
    }

    pub fn is_expanded(&self) -> bool {
        self.expanded.get().is_some()
    }

    /// Whether two keys are equal, given whether their sets are. This takes constant time.
    pub fn ct_eq(&self, other: &Self, same_set: bool) -> Choice {
        self.bytes().ct_eq(other.bytes()) & Choice::from(u8::from(same_set))
    }

    /// The same seed and fuse, with what has been expanded so far in another type.
    pub fn convert<T>(self, convert: impl FnOnce(Arc<K>) -> Arc<T>) -> Seed<T> {
        let seed = Seed { shared: self.shared, expanded: Arc::new(Once::new()) };
        self.expanded.get().map(|key| seed.expanded.get_or_init(|| convert(Arc::clone(key))));
        seed
    }

    fn own(bytes: Zeroizing<Vec<u8>>) -> Self {
        Self { shared: Arc::new((bytes, Fuse::default())), expanded: Arc::new(Once::new()) }
    }
}

impl<K> Clone for Seed<K> {
    fn clone(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), expanded: Arc::clone(&self.expanded) }
    }
}
