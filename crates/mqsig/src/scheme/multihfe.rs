//! The adapter of HMFEv and 3IC-p.

use multihfe::{Parameters, Scheme};
use simd::Backend;
use trapdoor::{NamedSeed, small::SecretKey};

use super::{Numbers, small::SmallScheme};
use crate::{Status, shared::facts::Standing};

impl SmallScheme for Parameters {
    fn standing(&self, claimed_level: usize) -> Standing {
        let (family, status, attack) = match self.scheme() {
            Scheme::Hmfev => (
                "hmfev",
                Status::Attacked,
                "a published high-rank attack leaves the claimed levels unsupported",
            ),
            Scheme::ThreeIcP => (
                "3icp",
                Status::ParentBroken,
                "a published attack forges and recovers keys of the scheme without its prefix, and it was designed for 80 bits at best",
            ),
            Scheme::MultiHfe => (
                "multihfe",
                Status::Broken,
                "a published attack recovers such keys in polynomial time",
            ),
        };
        Standing { family, status, attack, claimed_level }
    }

    fn numbers(&'static self) -> Numbers {
        Numbers::Multihfe(self)
    }

    fn expand(&self, seed: NamedSeed<'_>, backend: Backend) -> SecretKey {
        self.expand(seed, backend)
    }
}
