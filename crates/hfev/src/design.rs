//! The numbers of an HFEv- parameter set, before they are checked.

use gf2n::{Field, FieldError};
use mq::Shape;
use trapdoor::{FeistelPatarin, Level, Salted, dual::DualMode};

use crate::{ParameterError, Parameters, Rule, Scheme, modes::Mode};

/// The numbers of an HFEv- set, before they are checked. **Every such set is broken.**
///
/// In `mqsig`, `hfev_set!` makes a type of them at compile time, and `Set::custom` makes a set at run time.
/// `str::parse` reads them from a definition.
///
/// With none of the options below, the same numbers give the same keys as in GeMSS's other implementations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Design {
    /// The claimed strength in bits: 128, 192 or 256. It selects the hash and the seed's length.
    pub level: usize,
    /// The degree D of the central map, which is the secret polynomial.
    pub degree: usize,
    /// The degree of that polynomial's field, GF(2ⁿ).
    pub n: usize,
    /// The number Δ of equations that are left out of the public key.
    pub delta: usize,
    /// The number v of extra variables, which the signer fixes at random.
    pub vinegar: usize,
    /// The number of chained inversions in one signature.
    pub iterations: usize,
    /// See [`Self::projection()`].
    pub projection: usize,
    /// See [`Self::dual_mode()`].
    pub dual_mode: Option<usize>,
    /// The modulus's first three middle exponents, and how many were given. More than three is refused later.
    modulus: Option<([usize; 3], usize)>,
    sparse: usize,
    salted: bool,
    separated: bool,
    round2: bool,
}

impl Design {
    /// A design with these numbers, and no options.
    pub const fn new(
        level: usize,
        degree: usize,
        n: usize,
        delta: usize,
        vinegar: usize,
        iterations: usize,
    ) -> Self {
        Self {
            level,
            degree,
            n,
            delta,
            vinegar,
            iterations,
            modulus: None,
            sparse: 0,
            projection: 0,
            salted: false,
            dual_mode: None,
            separated: false,
            round2: false,
        }
    }

    /// The design of a typed set, such as one of the published [`sets`](crate::sets).
    pub const fn of<P: crate::ParameterSet>() -> Self {
        let set = P::PARAMETERS;
        let (level, n, iterations) = (set.level.bits(), set.field.degree(), set.mode.iterations());
        let degree = set.degree_before_sparsity();
        let plain = Self::new(level, degree, n, set.delta(), set.vinegar(), iterations)
            .sparse(set.sparsity)
            .projection(set.projection)
            .round2(matches!(set.rule, Rule::Round2));
        let Ok(standard) = Field::standard(n) else { unreachable!() };
        match (set.field.taps(), standard.taps()) {
            // Only a modulus that is given is tested for factors, which is slow in a constant.
            (&[_, a, b, c], &[_, x, y, z]) if a == x && b == y && c == z => plain,
            (&[_, k], &[_, x]) if k == x => plain,
            (&[_, a, b, c], _) => plain.modulus([c, b, a]),
            (&[.., k], _) => plain.modulus([k]),
            ([], _) => plain,
        }
    }

    /// FGeMSS(n): a set with one iteration, whose numbers all follow from n. It exists for n from 236 to 537.
    ///
    /// Its level is the lowest whose digest has a bit for each equation.
    pub const fn fgemss(n: usize) -> Self {
        if n < 236 || n > 537 {
            // All zeros mark an n that is out of range, which `parameters` then reports.
            return Self::new(0, 0, 0, 0, 0, 0);
        }
        // 21 + ⌈0.11(n − 266)⌉ and 129 + ⌈4.2(n − 266)⌉, without negative numbers.
        let (modifiers, limit) = ((11 * n - 826).div_ceil(100), (42 * n - 9882).div_ceil(10));
        let high = 1 << limit.ilog2();
        let degree = if limit == high { high } else { high + (1 << (limit - high).ilog2()) };
        let level = (n - modifiers / 2).div_ceil(128) * 64;
        Self::new(level, degree, n, modifiers / 2, modifiers.div_ceil(2), 1)
    }

    /// Chooses the polynomial tⁿ + Σ tᵏ + 1 that defines GF(2ⁿ). Give its one or three middle exponents k, in
    /// descending order.
    ///
    /// The default is the modulus of a published set with this n. If there is none, it is the least
    /// irreducible polynomial with three or five terms.
    pub const fn modulus<const COUNT: usize>(self, exponents: [usize; COUNT]) -> Self {
        let (mut kept, mut i) = ([0; 3], 0);
        while i < COUNT && i < 3 {
            kept[i] = exponents[i];
            i += 1;
        }
        Self { modulus: Some((kept, COUNT)), ..self }
    }

    /// Leaves this many of the highest odd-degree terms out of the central map, as SparseGeMSS does. If any
    /// are left out, an odd degree D first rises by one.
    pub const fn sparse(self, sparse: usize) -> Self {
        Self { sparse, ..self }
    }

    /// Fixes the last p = `projection` variables at zero, and leaves them out of keys and signatures. Signing
    /// then takes about 2^p attempts per iteration.
    pub const fn projection(self, projection: usize) -> Self {
        Self { projection, ..self }
    }

    /// Signs with a salt and a uniformly chosen preimage. Needs one iteration.
    pub const fn salted(self, salted: bool) -> Self {
        Self { salted, ..self }
    }

    /// Uses the dual mode (DualModeMS), which trades a long signature for a public key of 512 bytes.
    ///
    /// Each signature carries α = `alpha` random combinations of the equations. By our own analysis, a
    /// forgery costs 2^(32α). The mode needs level 128, one iteration and 256 equations.
    pub const fn dual_mode(self, alpha: usize) -> Self {
        Self { dual_mode: Some(alpha), ..self }
    }

    /// Makes the set *separated*, which changes two things.
    ///
    /// The set's name is hashed with the seed, so one seed gives unrelated keys in different sets. And the
    /// caller's random bytes are hashed with the seed and the message, so a bad generator is harmless.
    pub const fn separated(self, separated: bool) -> Self {
        Self { separated, ..self }
    }

    /// Draws random bytes while signing as GeMSS's round 2 does (PQClean), and not as round 3 does
    /// (BouncyCastle). The difference shows only when signatures are compared with test vectors, and only for
    /// odd n.
    pub const fn round2(self, round2: bool) -> Self {
        Self { round2, ..self }
    }

    /// The signature scheme, if the numbers make sense.
    pub const fn check(&self) -> Result<Scheme, ParameterError> {
        let parameters = match self.parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(error),
        };
        let (level, shape) = (parameters.level, parameters.shape());
        let mode = match (self.salted, self.dual_mode, self.iterations) {
            (false, None, _) => Mode::Feistel,
            (true, None, 1) => Mode::Salted(Salted::new(level, shape)),
            (true, ..) => return Err(ParameterError::Salted),
            (false, Some(alpha), _) => {
                match (DualMode::new(shape, alpha), level, self.iterations) {
                    (Some(mode), Level::L128, 1) => Mode::Dual(mode),
                    _ => return Err(ParameterError::DualMode),
                }
            }
        };
        Ok(Scheme { parameters, mode, is_separated: self.separated })
    }

    /// The trapdoor's numbers, if they make sense.
    pub const fn parameters(&self) -> Result<Parameters, ParameterError> {
        let Self { n, delta, vinegar, sparse: sparsity, projection, .. } = *self;
        let field = match &self.modulus {
            _ if self.level == 0 && n == 0 => return Err(ParameterError::Fgemss),
            None => Field::standard(n),
            Some((_, 4..)) => Err(FieldError::Exponents),
            Some((exponents, count)) => Field::new(n, exponents.split_at(*count).0),
        };
        let (field, level) = match (field, Level::from_bits(self.level)) {
            (Ok(field), Some(level)) => (field, level),
            (Err(error), _) => return Err(ParameterError::Field(error)),
            (_, None) => return Err(ParameterError::Level),
        };
        let degree = self.degree;
        if degree < 3 || degree > 8193 || degree.count_ones() > 2 || degree.ilog2() as usize >= n {
            return Err(ParameterError::Degree);
        }
        if vinegar > 64 {
            return Err(ParameterError::Vinegar);
        }
        if delta >= n || n - delta > 8 * level.digest_len() {
            return Err(ParameterError::Equations);
        }
        let Some(whole) = Shape::new(n + vinegar, n - delta) else {
            return Err(ParameterError::Variables);
        };
        if FeistelPatarin::new(whole, self.iterations).is_none() {
            return Err(ParameterError::Rounds);
        }
        let degree = if sparsity > 0 { degree.next_multiple_of(2) } else { degree };
        if sparsity > (degree - 2).ilog2() as usize || degree.ilog2() as usize >= n {
            return Err(ParameterError::Sparsity);
        }
        let rule = if self.round2 { Rule::Round2 } else { Rule::Round3 };
        if projection <= 16
            && let Some(shape) = Shape::new((n + vinegar).saturating_sub(projection), n - delta)
            && let Some(mode) = FeistelPatarin::new(shape, self.iterations)
        {
            return Ok(Parameters { level, degree, field, sparsity, projection, rule, mode });
        }
        Err(ParameterError::Projection)
    }
}
