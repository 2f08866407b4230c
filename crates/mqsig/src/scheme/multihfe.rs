//! HMFEv and 3IC-p.

use mq::small::Shape;
use multihfe::{Parameters, Scheme};
use simd::Backend;
use trapdoor::{Xof, small::SecretKey};

use super::{Family, small::SmallScheme};
use crate::Status;

static HMFEV: Family = Family {
    name: "hmfev",
    status: Status::Attacked,
    attack: "a published high-rank attack leaves the claimed levels unsupported",
};

static THREE_IC_P: Family = Family {
    name: "3icp",
    status: Status::ParentBroken,
    attack: "a published attack forges and recovers keys of the scheme without its prefix, and it was designed for 80 bits at best",
};

static MULTI_HFE: Family = Family {
    name: "multihfe",
    status: Status::Broken,
    attack: "a published attack recovers such keys in polynomial time",
};

impl SmallScheme for Parameters {
    fn family(&self) -> &'static Family {
        match self.scheme() {
            Scheme::Hmfev => &HMFEV,
            Scheme::ThreeIcP => &THREE_IC_P,
            Scheme::MultiHfe => &MULTI_HFE,
        }
    }

    fn shape(&self) -> Shape {
        self.shape()
    }

    fn read_key(&self, stream: &mut Xof, backend: Backend) -> SecretKey {
        self.read_key(stream, backend)
    }
}
