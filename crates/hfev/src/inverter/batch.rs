//! Finding the preimages of many targets, with one attempt in each lane.

use alloc::vec::Vec;

use mq::Bits;
use simd::Backend;
use trapdoor::{BatchTrapdoor, SignError, Trapdoor, UniformTrapdoor, Xof};

use super::Inverter;
use crate::{
    SecretKey,
    roots::{
        degree17::{LANES, Solver},
        split,
    },
};

/// An [`Inverter`] that shares work among targets.
pub struct BatchInverter<'a> {
    single: Inverter<'a>,
    /// Whether its solver has lanes. Degrees other than 17 leave no lane idle, and need none.
    has_lanes: bool,
}

/// A target that has no preimage yet.
#[derive(Clone, Copy)]
struct Pending {
    index: usize,
    attempts: usize,
}

impl<'a> BatchInverter<'a> {
    pub fn new(key: &'a SecretKey<'a>, backend: Backend) -> Self {
        let mut single = key.inverter(backend);
        let has_lanes = Solver::suits(key.parameters().field(), &key.central.exponents);
        single.solver = has_lanes.then(|| Solver::with_lanes(&mut single.space));
        Self { single, has_lanes }
    }
}

impl Inverter<'_> {
    /// One attempt for each of `lanes`. Those that find a preimage put it in place of their target,
    /// and leave. Each stream sees the same requests as in [`Trapdoor::invert`].
    fn attempt_in_lanes(
        &mut self,
        lanes: &mut Vec<Pending>,
        values: &mut [Bits],
        streams: &mut [Xof],
    ) -> Result<(), SignError> {
        let (key, mark) = (self.key, self.space.mark());
        let mut guesses = [(Bits::default(), Bits::default()); LANES];
        let mut products = Vec::with_capacity(lanes.len());
        for (lane, (image, vinegar)) in lanes.iter().zip(&mut guesses) {
            let random = &mut streams[lane.index];
            (*image, *vinegar) = (self.complete(&values[lane.index], random)?, self.guess(random)?);
            products.push(self.specialise(image, vinegar));
        }
        let solver = self.solver.as_mut().expect("a batch inverter with lanes has a solver");
        solver.linear_factors_in_lanes(&mut self.space, &key.central.exponents, &mut products);
        split::make_linear_ones_monic(&mut self.space, &products);

        let mut waiting = 0;
        for (lane, (product, (image, vinegar))) in products.into_iter().zip(&guesses).enumerate() {
            let (Pending { index, attempts }, mark) = (lanes[lane], self.space.mark());
            let run = match product.len() {
                2 => product.at(0),
                _ => split::roots(
                    &mut self.space,
                    product,
                    key.parameters().rule(),
                    &mut streams[index],
                )?,
            };
            let roots = self.survivors(run, vinegar);
            self.space.release(mark);
            if let Some(preimage) = self.chosen_preimage(&roots, image, vinegar) {
                values[index] = preimage;
            } else if attempts + 1 == self.attempt_limit() {
                return Err(SignError::Attempts(self.attempt_limit()));
            } else {
                lanes[waiting] = Pending { index, attempts: attempts + 1 };
                waiting += 1;
            }
        }
        lanes.truncate(waiting);
        self.space.release(mark);
        Ok(())
    }
}

impl BatchTrapdoor for BatchInverter<'_> {
    fn invert_batch(&mut self, values: &mut [Bits], streams: &mut [Xof]) -> Result<(), SignError> {
        if !self.has_lanes {
            for (value, stream) in values.iter_mut().zip(streams) {
                *value = self.single.invert(value, stream)?;
            }
            return Ok(());
        }
        let mut queue = (0..values.len()).map(|index| Pending { index, attempts: 0 });
        let mut lanes = Vec::with_capacity(LANES);
        loop {
            lanes.extend(queue.by_ref().take(LANES - lanes.len()));
            if lanes.is_empty() {
                return Ok(());
            }
            self.single.attempt_in_lanes(&mut lanes, values, streams)?;
        }
    }

    fn evaluate_batch(&mut self, values: &mut [Bits]) {
        values.chunks_mut(LANES).for_each(|values| self.single.evaluate_each(values));
    }
}
