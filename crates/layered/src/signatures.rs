//! These trapdoors as signature schemes: their standing, and their definitions.

use core::fmt;

use gfq::Backend;
use scheme::{Define, DefinitionError, Describe, Standing, Status, Words, Xof, write_list};
use trapdoor::small::{CentralMap, SecretKey, Signatures};

use crate::{Parameters, Scheme};

/// The schemes, by their names in a definition.
const FAMILIES: [(&str, Scheme); 4] = [
    ("rainbow", Scheme::Rainbow),
    ("tts", Scheme::Tts),
    ("himq3", Scheme::Himq3),
    ("himq3f", Scheme::Himq3f),
];

impl Parameters {
    /// The signature scheme with these numbers.
    pub const fn signatures(self) -> Signatures<Self> {
        let (family, status, attack) = match self.scheme() {
            _ if self.has_one_layer() => (
                "rainbow",
                Status::Unassessed,
                "one layer makes UOV, which the attack on Rainbow does not reach and which mqsig has not studied",
            ),
            Scheme::Rainbow => (
                "rainbow",
                Status::Broken,
                "a published attack recovered a key of NIST's level 1 in 53 hours on a laptop",
            ),
            Scheme::Tts => (
                "tts",
                Status::PresumedBroken,
                "it is a sparse Rainbow, so the published key recovery on Rainbow should carry over",
            ),
            Scheme::Himq3 | Scheme::Himq3f => (
                "himq3",
                Status::Broken,
                "signatures leak the key's structure, and a published attack forges at far below the claimed cost",
            ),
        };
        Signatures::new(self, self.shape(), Standing { family, status, attack })
    }

    /// Whether its keys can form rings. HiMQ-3's cannot: its signer never sets a cycle's variables to zero,
    /// which would tell the signer's input from the random ones.
    pub const fn suits_rings(&self) -> bool {
        matches!(self.scheme(), Scheme::Rainbow | Scheme::Tts)
    }
}

impl CentralMap for Parameters {
    fn read_key(&self, stream: &mut Xof, backend: Backend) -> SecretKey {
        self.read_key(stream, backend)
    }

    fn signatures(self) -> Signatures<Self> {
        self.signatures()
    }
}

impl Describe for Parameters {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        let known = FAMILIES.iter().find(|known| known.1 == self.scheme());
        let (family, _) = known.expect("every scheme is listed");
        let (order, vinegar) = (self.shape().field().order(), self.vinegar());
        write!(out, "{family} level={level} field={order} vinegar={vinegar}")?;
        write_list("layers", self.layers(), out)
    }
}

impl Define for Parameters {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        let Some(&(_, scheme)) = FAMILIES.iter().find(|known| known.0 == words.family) else {
            return Ok(None);
        };
        let (order, vinegar) = (words.number("field")?, words.number("vinegar")?);
        let layers = words.list("layers")?.ok_or(DefinitionError::Missing("layers"))?;
        let parameters = Self::new(scheme, order, vinegar, &layers);
        parameters.map(Some).map_err(|error| DefinitionError::Invalid(error.message()))
    }
}
