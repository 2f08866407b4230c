//! The attacks on one set, and the verdict.

use crate::{Attack, Break, Computer, Model, generic::System, signing::Unsignable};

/// The known attacks on a parameter set.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) attacks: Vec<Attack>,
    pub(crate) unpriced: Option<Break>,
    pub(crate) lacking: Option<&'static str>,
    /// The size of one key's public map, if such keys can form a ring.
    pub(crate) ring: Option<System>,
    pub(crate) unsignable: Option<Unsignable>,
    pub(crate) model: Model,
}

impl Estimate {
    /// An estimate with only these attacks, for keys that sign every message and cannot form a ring.
    pub(crate) fn new(model: Model, attacks: Vec<Attack>) -> Self {
        Self { attacks, unpriced: None, lacking: None, ring: None, unsignable: None, model }
    }

    /// Every attack that has a cost.
    pub fn attacks(&self) -> &[Attack] {
        &self.attacks
    }

    /// A published attack for whose cost we have no formula, if there is one. The scheme then counts as
    /// broken, whatever the other attacks cost.
    pub fn unpriced(&self) -> Option<Break> {
        self.unpriced
    }

    /// The known kinds of attack that this estimate leaves out, if those may be the cheapest.
    pub fn lacking(&self) -> Option<&'static str> {
        self.lacking
    }

    /// The cheapest classical attack that has a cost.
    pub fn cheapest(&self) -> &Attack {
        self.cheapest_of(|attack| attack.computer == Computer::Classical)
            .expect("solving directly is one")
    }

    /// The cheapest of the attacks that are `wanted`.
    pub fn cheapest_of(&self, wanted: impl Fn(&Attack) -> bool) -> Option<&Attack> {
        let attacks = self.attacks.iter().filter(|attack| wanted(attack));
        attacks.min_by(|a, b| a.log2_cost.total_cmp(&b.log2_cost))
    }

    /// An upper bound on the set's strength in bits, which is the cost of [`Self::cheapest`].
    ///
    /// `None` if an [unpriced](Self::unpriced) attack breaks the set, or if the cheapest attacks may be [lacking](Self::lacking).
    pub fn bits(&self) -> Option<f64> {
        (self.unpriced.is_none() && self.lacking.is_none()).then(|| self.cheapest().log2_cost)
    }

    /// The bound of [`Self::bits`] in words, with the attack that decides it.
    pub fn verdict(&self) -> String {
        match self.unpriced {
            Some(Break { result, source }) => {
                format!("broken, with no formula for the cost here: {result} ({source})")
            }
            None if self.lacking.is_some() => {
                format!("unknown, and perhaps far below {}", self.cheapest())
            }
            None => format!("at most {}", self.cheapest()),
        }
    }
}
