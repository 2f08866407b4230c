//! Attacks on HFEv-. A number in parentheses, such as (14), is an equation of the GeMSS paper.

use crate::{
    Attack, Error, Estimate, Model,
    attack::{GEMSS, OWN, RING, SUPPORT_MINORS},
    check_range,
    generic::{self, System},
    series::{binary_regularity, least, log2, log2_binomial, log2_sum},
    signing::Unsignable,
};

/// The numbers of an HFEv- set. They may be beyond what mqsig can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hfev {
    /// The degree D of the secret polynomial.
    pub degree: usize,
    /// The degree of the field, at most 4,096.
    pub n: usize,
    /// The number Δ of dropped equations.
    pub delta: usize,
    /// The number v of vinegar variables, at most n.
    pub vinegar: usize,
    /// The number of chained inversions in one signature, at most 16.
    pub iterations: usize,
    /// The number p of variables that are fixed at zero.
    pub projection: usize,
    /// If the set has the dual mode: the number α of combinations of the equations that a signature carries.
    pub dual_mode: Option<usize>,
}

impl From<&mqsig::hfev::Parameters> for Hfev {
    fn from(set: &mqsig::hfev::Parameters) -> Self {
        let (n, iterations) = (set.field().degree(), set.mode().iterations());
        let plain = Self::new(set.degree(), n, set.delta(), set.vinegar(), iterations);
        Self { projection: set.projection(), ..plain }
    }
}

impl From<mqsig::Design> for Hfev {
    fn from(design: mqsig::Design) -> Self {
        let mqsig::Design { degree, n, delta, vinegar, iterations, projection, dual_mode, .. } =
            design;
        Self { degree, n, delta, vinegar, iterations, projection, dual_mode }
    }
}

impl Hfev {
    /// A set with no projection and no dual mode.
    pub fn new(degree: usize, n: usize, delta: usize, vinegar: usize, iterations: usize) -> Self {
        Self { degree, n, delta, vinegar, iterations, projection: 0, dual_mode: None }
    }

    /// The attacks on it, if its numbers make sense.
    pub fn estimate(&self) -> Result<Estimate, Error> {
        self.estimate_under(Model::default())
    }

    pub(crate) fn estimate_under(&self, model: Model) -> Result<Estimate, Error> {
        self.check()?;
        let (m, variables) = (self.equations(), self.variables() - self.projection);
        let system = System { order: 2, variables, equations: m };
        let mut attacks = generic::binary(m).to_vec();
        attacks.extend(self.groebner(model));
        if self.vinegar > 0 {
            attacks.extend(self.distinguishing());
        }
        attacks.extend(self.min_rank(model));
        attacks.extend([
            system.feistel_patarin(self.iterations),
            self.rank(model),
            self.support_minors(),
        ]);
        attacks.extend(self.dual_mode.map(|alpha| {
            let gist = "pairs of false preimages share an error, once 130 signatures are known";
            OWN.classical("dual-mode forgery", gist, 32.0 * alpha as f64)
        }));
        Ok(Estimate {
            ring: self.dual_mode.is_none().then_some(system),
            unsignable: Some(Unsignable::of_hfev(self)),
            ..Estimate::new(model, attacks)
        })
    }

    /// The fraction of all messages that a key cannot sign, because its equations have no solution for them.
    ///
    /// A target has 2^(Δ + v − p) preimages on average. Their number is close to a Poisson variable,
    /// so it is zero with probability e^−(2^(Δ + v − p)). A signature needs one for each iteration.
    pub fn unsignable_share(&self) -> f64 {
        let spare_bits = self.delta as f64 + self.vinegar as f64 - self.projection as f64;
        let targets = if self.dual_mode.is_some() { 64.0 } else { self.iterations as f64 };
        let no_preimage = (-spare_bits.exp2()).exp();
        -(targets * (-no_preimage).ln_1p()).exp_m1()
    }

    fn check(&self) -> Result<(), Error> {
        check_range("n", self.n, [4, 4096])?;
        check_range("the degree D", self.degree, [3, (1 << self.n.min(31)) - 1])?;
        check_range("delta", self.delta, [0, self.n - 2])?;
        check_range("the vinegar", self.vinegar, [0, self.n])?;
        check_range("the iterations", self.iterations, [1, 16])?;
        check_range("the projection", self.projection, [0, self.delta + self.vinegar])?;
        self.dual_mode.map_or(Ok(()), |alpha| check_range("alpha", alpha, [1, 8]))?;
        if self.dual_mode.is_some() && (self.iterations, self.equations()) != (1, 256) {
            return Err(mqsig::hfev::ParameterError::DualMode.into());
        }
        if self.degree.count_ones() > 2 { Err(Error::Degree) } else { Ok(()) }
    }

    fn equations(&self) -> usize {
        self.n - self.delta
    }

    fn variables(&self) -> usize {
        self.n + self.vinegar
    }

    /// ⌈log₂ D⌉, which the GeMSS paper calls both r and R.
    fn log_degree(&self) -> usize {
        (self.degree - 1).ilog2() as usize + 1
    }

    /// A lower and an upper bound on the degree of regularity. The lower is (14), and the upper is (12) or
    /// (13). Both are capped at the degree of a random (semi-regular) system of this size.
    pub(crate) fn regularity(&self) -> [usize; 2] {
        let (m, rank) = (self.equations(), self.log_degree() + self.delta);
        let bounds =
            [(rank + self.vinegar + 7).div_ceil(3), (rank - rank % 2 + self.vinegar) / 2 + 2];
        bounds.map(|degree| degree.min(binary_regularity(m, m)))
    }

    /// The direct attack, which forges by computing a Gröbner basis of the public equations. Its cost is
    /// (11), taken at each bound on the degree of regularity.
    fn groebner(&self, model: Model) -> [Attack; 2] {
        let [low, high] = self
            .regularity()
            .map(|degree| model.omega_or(2.0) * log2_binomial(self.equations(), degree));
        [
            GEMSS.classical("Groebner basis, at the lower bound on its degree", "(11), (14)", low),
            GEMSS.classical(
                "Groebner basis, at the upper bound on its degree",
                "(11) to (13)",
                high,
            ),
        ]
    }

    /// The two numbers that decide the cost of the distinguishing attack, in section 8.3.4 of the GeMSS
    /// paper.
    ///
    /// That attack adds linear equations to the public ones, and watches for a drop in the degree of
    /// regularity. The first number is that degree, by the paper's equation (14). The second is k̄, the most
    /// equations that can be added before a random system would have a lower degree too.
    pub fn distinguishing_numbers(&self) -> Result<[usize; 2], Error> {
        self.check().map(|()| self.degree_and_guesses())
    }

    fn degree_and_guesses(&self) -> [usize; 2] {
        let ([degree, _], guesses) = (self.regularity(), Vec::from_iter(1..self.n));
        let stands_out =
            |k: &usize| degree <= binary_regularity(self.variables() - k, self.equations());
        [degree, guesses.partition_point(stands_out)]
    }

    /// The distinguishing attack of section 8.3.4, which removes the vinegar variables one by one. It adds
    /// random linear equations until the system gets easier to solve, which shows that they cancel one. Its
    /// cost is (15), or (16) on a quantum computer.
    fn distinguishing(&self) -> [Attack; 2] {
        let [degree, k] = self.degree_and_guesses();
        let (left, tries) = (self.variables() - k, (self.n - k) as f64);
        let solve = log2(3) + 2.0 * log2_binomial(left, degree) + log2_binomial(left, 2);
        [
            GEMSS.classical("distinguishing attack", "(15)", tries + solve),
            GEMSS.quantum("quantum distinguishing attack", "(16)", tries / 2.0 + solve),
        ]
    }

    /// The MinRank attacks of section 8.4, which look for a combination of the public matrices that has low
    /// rank.
    ///
    /// Kipnis and Shamir's attack does that directly (19). Project-then-MinRank first tries to remove c
    /// vinegar variables (21). Both then need a second step, which finds the key (20).
    fn min_rank(&self, model: Model) -> Vec<Attack> {
        let (r, m) = (self.log_degree(), self.equations());
        let rank = self.delta + self.vinegar + r;
        let solve = |c: usize| {
            2.0 * log2_binomial(self.variables() + r - c, rank - c) + log2_binomial(m, 2)
        };
        let finish = log2_sum(solve(0), 3.0 * log2(rank + 1) + (self.delta + r + 1) as f64);
        let plain = model.omega_or(2.0) * (rank + 1) as f64 * log2(self.n);
        let mut attacks =
            vec![GEMSS.classical("Kipnis-Shamir MinRank", "(19), (20)", log2_sum(plain, finish))];
        if self.vinegar > 0 {
            let per_variable = (r + self.delta) as f64 + (m as f64).sqrt();
            let tries = |c: usize| c as f64 * per_variable - (c * (c + 1) / 2) as f64;
            // With very much vinegar the exponent turns negative, but one try is always needed.
            let projected = least((1..=self.vinegar).map(|c| solve(c) + tries(c).max(0.0)));
            attacks.push(GEMSS.classical(
                "project-then-MinRank",
                "(21), (20)",
                log2_sum(projected, finish),
            ));
        }
        attacks
    }

    /// The rank attack of 2021, by Tao, Petzoldt and Ding. It recovers the key from a MinRank problem whose
    /// rank does not grow with Δ or v. Øygarden, Smith-Tone and Verbel give its cost with a projection.
    ///
    /// Both formulas come from section 3.1 of the ring paper. The roundings and the values of ω are those
    /// that reproduce that paper's own figures.
    fn rank(&self, model: Model) -> Attack {
        let size = self.variables();
        let cost = |omega: f64, columns: usize, rank: usize| {
            let minors = log2_binomial(columns, rank);
            model.omega_or(omega) * log2_sum(2.0 * log2(size) + minors, log2(size) + 2.0 * minors)
        };
        if self.projection == 0 {
            let rank = self.degree.ilog2() as usize;
            let place = model.place([
                "section 3.1, with its square moved, the floor of log D, and omega = 2.81",
                "section 3.1, with its square moved, and the floor of log D",
            ]);
            return RING.classical("rank attack of 2021", place, cost(2.81, 2 * rank + 2, rank));
        }
        let rank = self.log_degree() + self.projection;
        let columns = (size * (rank + 1)).div_ceil(self.equations()) + rank + 1;
        let place = model.place([
            "section 3.1, with its square moved, and omega = 2.37",
            "section 3.1, with its square moved",
        ]);
        RING.classical("rank attack of 2021, with projection", place, cost(2.37, columns, rank))
    }

    /// The rank attack of 2022, by Baena and others, which solves the MinRank problem by the support-minors
    /// method. The formula is our own, fitted to two figures in their abstract.
    fn support_minors(&self) -> Attack {
        let rank = self.log_degree() + self.projection;
        let cost = log2(3 * rank * self.n)
            + 3.0 * log2(self.variables())
            + 2.0 * log2_binomial(2 * rank + 1, rank);
        let gist = "3rnN^3 C(2r+1,r)^2, fitted to 72 for GeMSS128 and to 128 at p = 14";
        SUPPORT_MINORS.classical("support-minors rank attack of 2022", gist, cost)
    }
}
