//! HMFEv and 3IC-p as signature schemes: their standing, and their definitions.

use core::fmt;

use gfq::Backend;
use scheme::{Define, DefinitionError, Describe, Standing, Status, Words, Xof};
use trapdoor::small::{CentralMap, SecretKey, Signatures};

use crate::{Parameters, Scheme};

impl Parameters {
    /// The signature scheme with these numbers. Multivariate HFE has none, and is a [`Kem`](crate::kem::Kem).
    pub const fn signatures(self) -> Option<Signatures<Self>> {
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
            Scheme::MultiHfe => return None,
        };
        Some(Signatures::new(self, self.shape(), Standing { family, status, attack }))
    }
}

impl CentralMap for Parameters {
    fn read_key(&self, stream: &mut Xof, backend: Backend) -> SecretKey {
        self.read_key(stream, backend)
    }

    fn signatures(self) -> Signatures<Self> {
        self.signatures().expect("a definition of a signature scheme was read")
    }
}

impl Describe for Parameters {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        let (unknowns, degree, vinegar) = (self.unknowns(), self.degree(), self.vinegar());
        let order = self.shape().field().order();
        match self.scheme() {
            Scheme::Hmfev => write!(
                out,
                "hmfev level={level} field={order} unknowns={unknowns} degree={degree} vinegar={vinegar}"
            ),
            Scheme::ThreeIcP => write!(out, "3icp level={level} degree={degree}"),
            Scheme::MultiHfe => {
                write!(out, "multihfe level={level} unknowns={unknowns} degree={degree}")
            }
        }
    }
}

impl Define for Parameters {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        let parameters = match words.family {
            "hmfev" => {
                let (degree, order) = (words.number("degree")?, words.number("field")?);
                Self::hmfev(order, words.number("unknowns")?, degree, words.number("vinegar")?)
            }
            "3icp" => {
                words.only_field(31, "31 in this family")?;
                Self::three_ic_p(words.number("degree")?)
            }
            _ => return Ok(None),
        };
        parameters.map(Some).map_err(|error| DefinitionError::Invalid(error.message()))
    }
}
