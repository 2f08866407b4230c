//! Rainbow, TTS and HiMQ-3.

use layered::{Parameters, Scheme};
use mq::small::Shape;
use simd::Backend;
use trapdoor::{Xof, small::SecretKey};

use super::{Family, small::SmallScheme};
use crate::Status;

static RAINBOW: Family = Family {
    name: "rainbow",
    status: Status::Broken,
    attack: "a published attack recovered a key of NIST's level 1 in 53 hours on a laptop",
};

static ONE_LAYER: Family = Family {
    name: "rainbow",
    status: Status::Unassessed,
    attack: "one layer makes UOV, which the attack on Rainbow does not reach and which mqsig has not studied",
};

static TTS: Family = Family {
    name: "tts",
    status: Status::PresumedBroken,
    attack: "it is a sparse Rainbow, so the published key recovery on Rainbow should carry over",
};

static HIMQ3: Family = Family {
    name: "himq3",
    status: Status::Broken,
    attack: "signatures leak the key's structure, and a published attack forges at far below the claimed cost",
};

impl SmallScheme for Parameters {
    fn family(&self) -> &'static Family {
        match self.scheme() {
            _ if self.layers().count() == 1 => &ONE_LAYER,
            Scheme::Rainbow => &RAINBOW,
            Scheme::Tts => &TTS,
            Scheme::Himq3 | Scheme::Himq3f => &HIMQ3,
        }
    }

    fn shape(&self) -> Shape {
        self.shape()
    }

    fn read_key(&self, stream: &mut Xof, backend: Backend) -> SecretKey {
        self.read_key(stream, backend)
    }

    /// HiMQ-3's cycles never give a zero, which marks a signer's input.
    fn suits_rings(&self) -> bool {
        matches!(self.scheme(), Scheme::Rainbow | Scheme::Tts)
    }
}
