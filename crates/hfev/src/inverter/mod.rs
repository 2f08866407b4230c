//! Finding a preimage with the secret key: Algorithm 3 of the paper.
//!
//! An *attempt* guesses the values of the dropped equations and undoes T, which gives the *image*: the
//! value that F must take. It then guesses the vinegar w, and solves F(X, w) = image. If there are roots,
//! it chooses one and undoes S.

mod batch;
mod choice;

use alloc::vec::Vec;

use gf2n::{
    batch::{Run, Workspace},
    residues::Residues,
};
use mq::{BitMatrix, Bits};
use simd::{Backend, secret};
use trapdoor::{Random, SignError, Trapdoor, UniformTrapdoor};
use zeroize::Zeroizing;

use crate::{
    MAX_ATTEMPTS, SecretKey,
    roots::{self, degree17::Solver, split},
};
pub(crate) use batch::BatchInverter;
use choice::{choose, remainder};

/// A secret key as a [`Trapdoor`], with the scratch memory for finding roots. That memory is wiped on
/// drop.
pub struct Inverter<'a> {
    key: &'a SecretKey,
    backend: Backend,
    space: Workspace<'a>,
    /// The root finder for degree 17. The first attempt makes it, if F has that degree.
    solver: Option<Solver<'a>>,
    /// The tables for byte residues. The first attempt makes them, if this set and back end use them.
    residues: Option<Residues<'a>>,
}

impl SecretKey {
    /// The key together with the scratch memory for inverting its map.
    pub fn inverter(&self, backend: Backend) -> Inverter<'_> {
        let field = self.parameters().field();
        let slots = roots::expected_slots(field, backend, &self.central.exponents);
        let space = Workspace::with_capacity(field, backend, slots);
        Inverter { key: self, backend, space, solver: None, residues: None }
    }
}

impl Inverter<'_> {
    /// Guesses the dropped equations and undoes T, which gives the image (steps 3 to 5).
    ///
    /// The random request is that of GeMSS's own signer. It starts at the byte in which the target ends,
    /// so its first m mod 8 bits are thrown away.
    fn guess_central_value(
        &self,
        target: &Bits,
        random: &mut dyn Random,
    ) -> Result<Bits, SignError> {
        let parameters = self.key.parameters();
        let (n, m) = (parameters.field().degree(), parameters.shape().equations());
        let dropped = roots::request(random, n.div_ceil(8) - m / 8)?.slice(m % 8, n - m);
        Ok(self.key.t.inverse.apply(self.backend, &target.append(m, &dropped)))
    }

    /// The roots of F(X, `vinegar`) + `image` that the projection allows (steps 7 and 8).
    fn solve(
        &mut self,
        image: &Bits,
        vinegar: &Bits,
        random: &mut dyn Random,
    ) -> Result<Zeroizing<Vec<Bits>>, SignError> {
        let (key, mark) = (self.key, self.space.mark());
        let coefficients = self.specialise(image, vinegar);
        let (space, exponents) = (&mut self.space, &key.central.exponents);
        let product = if let Some(table) = &key.solver_table {
            let solver = self.solver.get_or_insert_with(|| Solver::new(space, table));
            solver.linear_factors(space, exponents, coefficients)
        } else {
            if self.residues.is_none() {
                self.residues = roots::choose_residues(space.field(), self.backend, exponents);
            }
            roots::linear_factors(space, exponents, coefficients, self.residues.as_ref())
        };
        let found = split::roots(space, product, key.parameters().rule(), random);
        let roots = found.map(|run| self.roots_within_projection(run, vinegar));
        self.space.release(mark);
        roots
    }

    /// A new run of the coefficients of F(X, `vinegar`) + `image`.
    fn specialise(&mut self, image: &Bits, vinegar: &Bits) -> Run {
        let central = &self.key.central;
        let coefficients = self.space.allocate(central.exponents.len());
        let words = central.specialise(self.backend, vinegar.0[0], image);
        self.space.import(coefficients, &words, coefficients.len());
        coefficients
    }

    /// The roots in `run` whose preimages are zero in the variables that the projection fixes. Without a
    /// projection, that is all of them.
    fn roots_within_projection(&mut self, run: Run, vinegar: &Bits) -> Zeroizing<Vec<Bits>> {
        let parameters = self.key.parameters();
        let roots = (0..run.len()).map(|i| Bits::from_words(&self.space.get(run.at(i))));
        let mut roots = Zeroizing::new(Vec::from_iter(roots));
        if parameters.projection() > 0 {
            let dropped =
                |root: &Bits| self.preimage(root, vinegar).word_at(parameters.shape().variables());
            // Public: this is the number of roots of the projected map, and their order is random.
            roots.retain(|root| secret::reveal(secret::zero_mask(dropped(root))));
        }
        roots
    }

    /// The preimage that GeMSS's own signer takes, if there is a root (steps 10 and 11).
    fn chosen_preimage(&self, roots: &[Bits], image: &Bits, vinegar: &Bits) -> Option<Bits> {
        (!roots.is_empty())
            .then(|| self.preimage(&choose(roots, self.rank(image, roots.len())), vinegar))
    }

    /// Joins a root and its vinegar, and undoes S.
    fn preimage(&self, root: &Bits, vinegar: &Bits) -> Bits {
        let point = root.append(self.key.parameters().field().degree(), vinegar);
        self.key.s.inverse.apply(self.backend, &point)
    }

    /// Replaces each input by the public map's value. This serves the fault check, so it uses the second
    /// copy of F.
    fn evaluate_each(&mut self, values: &mut [Bits]) {
        let (key, space, shape) = (self.key, &mut self.space, self.key.parameters().shape());
        let mut points = BitMatrix::zero(values.len(), key.s.forward.columns());
        for (index, input) in values.iter().enumerate() {
            key.s.forward.add_product(self.backend, &input.0, 0, points.row_mut(index));
        }

        let (images, count) = (key.central_copy.evaluate(space, &points), values.len());
        for (index, value) in values.iter_mut().enumerate() {
            let mut image = Bits::default();
            image
                .0
                .iter_mut()
                .zip(images[index..].iter().step_by(count))
                .for_each(|(a, b)| *a = *b);
            *value = key.t.forward.apply(self.backend, &image).slice(0, shape.equations());
        }
    }

    /// Which of `count` roots to take, in ascending order: H(`image`) modulo `count` (Remark 2 of the
    /// paper).
    fn rank(&self, image: &Bits, count: usize) -> u64 {
        if count == 1 {
            return 0;
        }
        let (parameters, bytes) = (self.key.parameters(), image.0.map(u64::to_le_bytes));
        let digest = parameters
            .level()
            .hash(&[&bytes.as_flattened()[..parameters.field().degree().div_ceil(8)]]);
        remainder(Bits::read(&digest, 0, 64).0[0], count as u64)
    }
}

impl Trapdoor for Inverter<'_> {
    fn invert(&mut self, target: &Bits, random: &mut dyn Random) -> Result<Bits, SignError> {
        for _ in 0..self.attempt_limit() {
            let (image, vinegar) = (self.guess_central_value(target, random)?, self.guess(random)?);
            let roots = self.solve(&image, &vinegar, random)?;
            if let Some(preimage) = self.chosen_preimage(&roots, &image, &vinegar) {
                return Ok(preimage);
            }
        }
        Err(SignError::Attempts(self.attempt_limit()))
    }

    fn evaluate(&mut self, input: &Bits) -> Bits {
        let mut values = [*input];
        self.evaluate_each(&mut values);
        values[0]
    }
}

impl UniformTrapdoor for Inverter<'_> {
    fn guess(&mut self, random: &mut dyn Random) -> Result<Bits, SignError> {
        let v = self.key.parameters().vinegar();
        Ok(roots::request(random, v.div_ceil(8))?.slice(0, v))
    }

    fn sample(
        &mut self,
        target: &Bits,
        vinegar: &Bits,
        bound: usize,
        random: &mut dyn Random,
    ) -> Result<Option<Bits>, SignError> {
        let image = self.guess_central_value(target, random)?;
        let roots = self.solve(&image, vinegar, random)?;
        let rank = remainder(roots::request(random, 8)?.0[0], bound as u64);
        // Public: it shows no more than the number of roots does.
        let exists = secret::reveal(secret::less_mask(rank, roots.len() as u64));
        Ok(exists.then(|| self.preimage(&choose(&roots, rank), vinegar)))
    }

    fn attempt_limit(&self) -> usize {
        MAX_ATTEMPTS << self.key.parameters().projection()
    }
}
