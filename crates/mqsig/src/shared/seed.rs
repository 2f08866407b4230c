//! A secret key's seed, and what it expands to.

use alloc::{sync::Arc, vec::Vec};

use trapdoor::Fuse;
use zeroize::Zeroizing;

use super::once::Once;

/// A seed that is expanded to a `T` on first use. Its clones share both, and the fuse that stops them after a
/// fault.
pub struct Seed<T>(Arc<(Zeroizing<Vec<u8>>, Once<T>, Fuse)>);

impl<T> Seed<T> {
    pub fn new(bytes: Zeroizing<Vec<u8>>) -> Self {
        Self(Arc::new((bytes, Once::new(), Fuse::default())))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.0
    }

    pub fn expanded(&self, expand: impl FnOnce(&[u8]) -> T) -> &T {
        self.0.1.get_or_init(|| expand(self.bytes()))
    }

    pub fn fuse(&self) -> &Fuse {
        &self.0.2
    }

    pub fn is_expanded(&self) -> bool {
        self.0.1.get().is_some()
    }
}

impl<T> Clone for Seed<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

/// Implements making and comparing a secret key, given `decode_seed`, `from_owned` and the fields `set` and
/// `seed`.
macro_rules! seeded {
    ($type:ident<$choice:ident, $fixed:ident::$constant:ident> of $set:ident) => {
        const _: () = {
            use alloc::{vec, vec::Vec};

            use ctutils::{Choice, CtEq};
            use signature::rand_core::TryCryptoRng;
            use zeroize::{ZeroizeOnDrop, Zeroizing};

            use crate::{AnySet, Error};

            impl $type<AnySet> {
                /// The key of `set` with this seed. Every seed of the right length is valid.
                ///
                /// **A seed must serve one set only.** In the published sets, one seed gives related keys.
                pub fn from_seed(set: &'static $set, seed: &[u8]) -> Result<Self, Error> {
                    Self::decode_seed(set, seed)
                }

                /// A new key, from the operating system's generator.
                #[cfg(feature = "getrandom")]
                pub fn random(set: &'static $set) -> Result<Self, crypto_common::getrandom::Error> {
                    Self::try_generate_from_rng(set, &mut crypto_common::getrandom::SysRng)
                }

                /// A new key, from one request to `rng`.
                pub fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
                    set: &'static $set,
                    rng: &mut R,
                ) -> Result<Self, R::Error> {
                    let mut seed = Zeroizing::new(vec![0; set.seed_len()]);
                    rng.try_fill_bytes(&mut seed)?;
                    Ok(Self::from_owned(set, seed))
                }
            }

            impl<S: $fixed> $type<S> {
                /// The key with this seed. Every seed of the right length is valid.
                ///
                /// **A seed must serve one set only.** In the published sets, one seed gives related keys.
                pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
                    Self::decode_seed(S::$constant, seed)
                }
            }

            impl<S: $choice> $type<S> {
                /// The seed, which is the key's raw encoding.
                pub fn to_seed(&self) -> Zeroizing<Vec<u8>> {
                    self.seed.bytes().to_vec().into()
                }
            }

            impl<S: $fixed> crypto_common::Generate for $type<S> {
                fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
                    rng: &mut R,
                ) -> Result<Self, R::Error> {
                    $type::<AnySet>::try_generate_from_rng(S::$constant, rng).map($type::cast)
                }
            }

            impl<S: $choice> Clone for $type<S> {
                fn clone(&self) -> Self {
                    Self { seed: self.seed.clone(), ..*self }
                }
            }

            impl<S: $choice> CtEq for $type<S> {
                fn ct_eq(&self, other: &Self) -> Choice {
                    let same_seed = self.seed.bytes().ct_eq(other.seed.bytes());
                    same_seed & Choice::from(u8::from(self.set == other.set))
                }
            }

            impl<S: $choice> PartialEq for $type<S> {
                fn eq(&self, other: &Self) -> bool {
                    self.ct_eq(other).into()
                }
            }

            impl<S: $choice> Eq for $type<S> {}

            impl<S: $choice> ZeroizeOnDrop for $type<S> {}
        };
    };
}
pub(crate) use seeded;
