//! Finding the preimages of many targets at once.
//!
//! Several attempts run side by side, each in its own *lane* of the vector registers. `degree17.md` says
//! which steps they share.

use alloc::vec::Vec;

use gf2n::batch::Workspace;
use mq::Bits;
use simd::Backend;
use trapdoor::{BatchTrapdoor, SignError, Trapdoor, UniformTrapdoor, Xof};

use super::Inverter;
use crate::{
    SecretKey,
    roots::{
        degree17::{LANES, Solver},
        formulas, split,
    },
};

/// Room for the coefficients and the last two remainders of each lane, and for splitting one result.
/// A workspace that had to grow would hold its old and its new memory at once.
const SLOTS: usize = LANES * (Workspace::footprint(16) + 2 * Workspace::footprint(8)) + 768;

/// An [`Inverter`] that shares work among targets.
pub struct BatchInverter<'a> {
    single: Inverter<'a>,
    /// Whether attempts run side by side. That pays only at degree 17: at other degrees one attempt fills
    /// the registers.
    has_lanes: bool,
}

/// A target that has no preimage yet.
#[derive(Clone, Copy)]
struct Pending {
    index: usize,
    attempts: usize,
}

impl<'a> BatchInverter<'a> {
    pub fn new(key: &'a SecretKey, backend: Backend) -> Self {
        let Some(table) = &key.solver_table else {
            return Self { single: key.inverter(backend), has_lanes: false };
        };
        let space = Workspace::with_capacity(key.parameters().field(), backend, SLOTS);
        let solver = Some(Solver::with_lanes(&space, table));
        Self { single: Inverter { key, backend, space, solver, residues: None }, has_lanes: true }
    }
}

impl Inverter<'_> {
    /// Makes one attempt for each target in `lanes`. A target that gets a preimage is replaced by it in
    /// `values`, and leaves `lanes`. Each stream sees the same requests as in [`Trapdoor::invert`].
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
            (*image, *vinegar) =
                (self.guess_central_value(&values[lane.index], random)?, self.guess(random)?);
            products.push(self.specialise(image, vinegar));
        }
        let solver = self.solver.as_mut().expect("a batch inverter with lanes has a solver");
        solver.linear_factors_in_lanes(&mut self.space, &key.central.exponents, &mut products);
        formulas::solve(&mut self.space, &products);

        let mut waiting = 0;
        for (lane, (product, (image, vinegar))) in products.into_iter().zip(&guesses).enumerate() {
            let (Pending { index, attempts }, mark) = (lanes[lane], self.space.mark());
            let (rule, random) = (key.parameters().rule(), &mut streams[index]);
            let run = split::roots_after_formulas(&mut self.space, product, rule, random)?;
            let roots = self.roots_within_projection(run, vinegar);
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
