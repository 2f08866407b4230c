//! The public map of any key.

use mqsig::{
    Backend, Family, MessageHasher, Set, SetChoice, Signature, VerifyingKey, hazmat,
    kem::{EncapsulationKey, KemChoice},
    mq::{self, Bits},
    oil, snova,
};

use crate::{
    Error, System, oil_forms::OilForms, snova_forms::SnovaForms, system::Source, whipped::Whipped,
};

/// The polynomials in a public key, whatever its family.
///
/// MAYO and SNOVA *whip* several copies of their map into a larger one, which signatures solve. This is the map before
/// whipping, and [`Self::system_for`] gives the larger one.
pub struct PublicMap<'a, S: SetChoice = mqsig::AnySet> {
    set: Set,
    stored: Stored<'a>,
    /// `None` for key encapsulation.
    key: Option<&'a VerifyingKey<S>>,
}

#[derive(Clone, Copy)]
enum Stored<'a> {
    Binary(&'a mq::QuadraticMap),
    SmallField(&'a mq::small::QuadraticMap),
    Oil(oil::PublicMap<'a>),
    Snova(&'a snova::PublicKey),
}

impl<'a> PublicMap<'a> {
    /// The map of a key for key encapsulation.
    pub fn of_encapsulation_key<K: KemChoice>(key: &'a EncapsulationKey<K>) -> Self {
        let set = *key.set();
        Self { set, stored: Stored::SmallField(key.small_field_map()), key: None }
    }
}

impl<'a, S: SetChoice> PublicMap<'a, S> {
    /// The map of a key for signatures. This fails only in the dual mode, whose keys do not hold their map.
    pub fn of(key: &'a VerifyingKey<S>) -> Result<Self, Error> {
        let stored = (key.quadratic_map().map(Stored::Binary))
            .or(key.small_field_map().map(Stored::SmallField))
            .or(key.oil_map().map(Stored::Oil))
            .or(key.snova_map().map(Stored::Snova))
            .ok_or(Error::NoEquations(key.set().into()))?;
        let set = *key.set();
        Ok(Self { set, stored, key: Some(key) })
    }

    /// The number of elements in its field.
    pub fn order(&self) -> usize {
        self.size().0
    }

    /// The number of variables, which is the length of an input.
    pub fn variables(&self) -> usize {
        self.size().1
    }

    /// The number of equations, which is the length of an output.
    pub fn equations(&self) -> usize {
        self.size().2
    }

    /// The map's polynomials as they are, with no message's target subtracted.
    pub fn system(&self) -> System<'a> {
        let source = match self.stored {
            Stored::Binary(map) => Source::Binary(map),
            Stored::SmallField(map) => Source::SmallField(map),
            Stored::Oil(map) => Source::Oil(OilForms::new(map)),
            Stored::Snova(key) => Source::SnovaForms(SnovaForms::new(key)),
        };
        System::new(self.set, self.size(), source)
    }

    /// The equations whose solutions are the signatures of `message`.
    ///
    /// The variables are in the order of a signature's elements. For MAYO and SNOVA the system is the whipped one.
    ///
    /// If the set has a salt, the equations depend on it. It is read from `signature`, which need not be
    /// valid.
    pub fn system_for(
        &self,
        message: &MessageHasher,
        signature: Option<&Signature<S>>,
    ) -> Result<System<'a>, Error> {
        let set = &self.set;
        let key = self.key.ok_or(mqsig::Error::NotForSignatures(set.into()))?;
        let challenge = hazmat::challenge(key, message, signature)?;
        let system = match (self.stored, set.family()) {
            (Stored::Oil(map), &Family::Mayo(parameters)) => {
                let whipped = Whipped::new(OilForms::new(map), parameters, challenge.linear);
                let size = (self.order(), whipped.variables(), self.equations());
                System::new(self.set, size, Source::Whipped(Box::new(whipped)))
            }
            (Stored::Snova(key), Family::Snova(parameters)) => {
                let size = (16, parameters.height() * parameters.vectors(), parameters.equations());
                System::new(self.set, size, Source::SnovaEquations(SnovaForms::new(key)))
            }
            _ => self.system(),
        };
        Ok(system.with_target(challenge.target))
    }

    /// Evaluates the map with the same code that verifies signatures.
    ///
    /// `points` holds any number of inputs, one after another. The result holds their outputs in the same
    /// way.
    pub fn evaluate(&self, points: &[u8]) -> Result<Vec<u8>, Error> {
        let ((order, variables, equations), backend) = (self.size(), Backend::detect());
        if !points.len().is_multiple_of(variables)
            || points.iter().any(|&x| usize::from(x) >= order)
        {
            return Err(Error::Point { variables, order });
        }
        let points = points.chunks_exact(variables);
        Ok(match self.stored {
            Stored::Binary(map) => {
                let mut values = Vec::from_iter(points.map(to_bits));
                map.evaluate_batch(backend, &mut values);
                values.iter().flat_map(|value| from_bits(value, equations)).collect()
            }
            Stored::SmallField(map) => {
                let field = map.shape().field();
                let value = |point: &[u8]| {
                    let input = Vec::from_iter(point.iter().map(|&x| field.element(x)));
                    Vec::from_iter(map.evaluate(backend, &input).iter().map(|&y| field.number(y)))
                };
                points.flat_map(value).collect()
            }
            Stored::Oil(map) => {
                let full = map.to_full(backend);
                let map = oil::PublicMap::full(map.shape(), &full).expect("it is a full key");
                points.flat_map(|point| map.evaluate(backend, point)).collect()
            }
            Stored::Snova(key) => points.flat_map(|point| key.evaluate(backend, point)).collect(),
        })
    }

    /// The field's order, the variables and the equations.
    fn size(&self) -> (usize, usize, usize) {
        match self.stored {
            Stored::Binary(map) => (2, map.shape().variables(), map.shape().equations()),
            Stored::SmallField(map) => small_size(map.shape()),
            Stored::Oil(map) => {
                (map.shape().field().order(), map.shape().variables(), map.shape().equations())
            }
            Stored::Snova(key) => (16, key.parameters().height(), key.parameters().forms()),
        }
    }
}

pub fn small_size(shape: mq::small::Shape) -> (usize, usize, usize) {
    (shape.field().order(), shape.variables(), shape.equations())
}

fn to_bits(point: &[u8]) -> Bits {
    let mut bits = Bits::default();
    point.iter().enumerate().for_each(|(i, &x)| bits.0[i / 64] |= u64::from(x) << (i % 64));
    bits
}

/// The first `count` bits, one in each byte.
pub fn from_bits(bits: &Bits, count: usize) -> impl Iterator<Item = u8> {
    (0..count).map(|index| bits.word_at(index) as u8 & 1)
}
