//! Finding preimages: guess, solve, choose a root.

use gf2n::batch::{Run, Workspace};
use mq::{BitMatrix, Bits};
use simd::{Backend, Buffer, secret};
use trapdoor::{Random, SignError, Trapdoor};

use crate::{MAX_ATTEMPTS, SecretKey, roots};

/// A secret key with scratch memory, which is wiped on drop.
pub struct Inverter<'a> {
    key: &'a SecretKey<'a>,
    backend: Backend,
    space: Workspace<'a>,
}

impl<'a> Inverter<'a> {
    pub(crate) fn new(key: &'a SecretKey<'a>, backend: Backend) -> Self {
        let parameters = key.parameters();
        let slots = roots::expected_slots(parameters.field().degree(), &key.central.exponents);
        Self { key, backend, space: Workspace::with_capacity(parameters.field(), backend, slots) }
    }

    /// One guess of the dropped equations and the vinegar. The requests are those of GeMSS's own
    /// signer, whose first is aligned with the bytes of the target that it completes.
    fn attempt(
        &mut self,
        target: &Bits,
        random: &mut dyn Random,
    ) -> Result<Option<Bits>, SignError> {
        let (parameters, central) = (self.key.parameters(), &self.key.central);
        let (n, m, v) =
            (parameters.field().degree(), parameters.shape().equations(), parameters.vinegar());
        let minus = roots::request(random, n.div_ceil(8) - m / 8)?.slice(m % 8, n - m);
        let vinegar = roots::request(random, v.div_ceil(8))?.slice(0, v);
        let image = self.key.output.inverse.apply(self.backend, &target.append(m, &minus));

        let coefficients = self.space.allocate(central.exponents.len());
        self.space.import(
            coefficients,
            &central.specialise(self.backend, vinegar.0[0], &image),
            coefficients.len(),
        );
        let roots = roots::find(&mut self.space, &central.exponents, coefficients, random)?;
        Ok((!roots.is_empty()).then(|| {
            let point = self.choose(roots, &image).append(n, &vinegar);
            self.key.input.inverse.apply(self.backend, &point)
        }))
    }

    /// The root whose rank as an integer is H(`image`) modulo the number of roots.
    fn choose(&mut self, roots: Run, image: &Bits) -> Bits {
        let (parameters, count) = (self.key.parameters(), roots.len());
        let words = parameters.field().words();
        let mut wanted = 0;
        if count > 1 {
            let bytes = image.0.map(u64::to_le_bytes);
            let digest = parameters
                .level()
                .hash(&[&bytes.as_flattened()[..parameters.field().degree().div_ceil(8)]]);
            wanted = remainder(Bits::read(&digest, 0, 64).0[0], count as u64);
        }

        let mut table = Buffer::zeroed(words * count);
        self.space.export(roots, &mut table, count);
        let less = |a: usize, b: usize| {
            table.chunks_exact(count).fold(0, |lower, word| {
                secret::less_mask(word[a], word[b]) | (secret::zero_mask(word[a] ^ word[b]) & lower)
            })
        };
        let mut chosen = Bits::default();
        for candidate in 0..count {
            let rank =
                (0..count).fold(0, |rank: u64, other| rank.wrapping_sub(less(other, candidate)));
            let mask = secret::zero_mask(rank ^ wanted);
            for (word, values) in chosen.0.iter_mut().zip(table.chunks_exact(count)) {
                *word |= values[candidate] & mask;
            }
        }
        chosen
    }
}

/// `value` modulo a small `modulus`, bit by bit, because a division's time depends on its operands.
fn remainder(value: u64, modulus: u64) -> u64 {
    (0..64).rev().fold(0, |rest, bit| {
        let rest = rest << 1 | (value >> bit & 1);
        rest.wrapping_sub(modulus & !secret::less_mask(rest, modulus))
    })
}

impl Trapdoor for Inverter<'_> {
    fn invert(&mut self, target: &Bits, random: &mut dyn Random) -> Result<Bits, SignError> {
        let mark = self.space.mark();
        for _ in 0..MAX_ATTEMPTS {
            let outcome = self.attempt(target, random);
            self.space.release(mark);
            if let Some(preimage) = outcome? {
                return Ok(preimage);
            }
        }
        Err(SignError::Attempts(MAX_ATTEMPTS))
    }

    fn evaluate(&mut self, input: &Bits) -> Bits {
        let (key, space, shape) = (self.key, &mut self.space, self.key.parameters().shape());
        let mut point = BitMatrix::zero(1, shape.variables());
        key.input.forward.add_product(self.backend, &input.0, 0, point.row_mut(0));

        let mark = space.mark();
        let coefficients = key.witness.import(space);
        let powers = key.witness.powers_at(space, &point);
        let value = key.witness.evaluate(space, self.backend, coefficients, &point, &powers);
        let value = Bits::from_words(&space.get(value));
        space.release(mark);
        key.output.forward.apply(self.backend, &value).slice(0, shape.equations())
    }
}
