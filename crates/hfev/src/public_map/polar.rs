//! The central map and its polar form at the rows of S. `public_map.md` explains the names.

use alloc::vec::Vec;
use core::{mem, ops::Range};

use gf2n::batch::{Run, Term, Workspace};
use mq::{__private::Stage, BitMatrix};
use simd::{Backend, Buffer, MAX_LANES};

use super::{
    dot::{Dot, excess},
    vinegar::Vinegar,
};
use crate::{
    SecretKey,
    central::{CentralMap, export_products},
};

/// How many rows of the greatest length fit on a stage.
const STAGED_ROWS: usize = 6;

/// The bytes of the table of powers that one tile reads. They fit a small L2 cache, and serve every row
/// on the stage before the next tile starts.
const TILE_BYTES: usize = 128 << 10;

/// The tables from which the public coefficients are computed, before T is applied.
///
/// Each table has one slot for each point. Zero points in front make their number a multiple of
/// [`MAX_LANES`], so that every row ends with a whole, aligned register.
pub struct Polar<'a> {
    central: &'a CentralMap,
    space: Workspace<'a>,
    dot: Dot,
    lanes: usize,
    /// The number of zero points in front.
    padding: usize,
    /// The number of all points, with those.
    slots: usize,
    /// x^(2^k), one run for each k.
    powers: Vec<Run>,
    /// Mₖ, one run for each k, scaled for export.
    cofactors: Vec<Run>,
    /// The excess of `powers`, that of `cofactors`, and F(s) + F(0), each word-major.
    power_excess: Buffer,
    cofactor_excess: Buffer,
    diagonal: Buffer,
    /// `None` without vinegar variables.
    vinegar: Option<Vinegar<'a>>,
}

impl<'a> Polar<'a> {
    /// Computes the tables of a key. Also returns an empty stage, which knows the vinegar of each point.
    pub fn new(key: &'a SecretKey, backend: Backend) -> (Self, Stage) {
        let (central, parameters) = (&key.central, key.parameters());
        let (variables, v) = (parameters.shape().variables(), parameters.vinegar());
        let slots = variables.next_multiple_of(MAX_LANES);
        let padding = slots - variables;
        let mut points = BitMatrix::zero(slots, key.s.forward.columns());
        for i in 0..variables {
            points.row_mut(padding + i).copy_from_slice(key.s.forward.row(i));
        }

        let capacity = (2 * parameters.powers() + 1) * Workspace::footprint(slots)
            + Workspace::footprint(central.exponents.len())
            + Vinegar::footprint(parameters);
        let mut space = Workspace::with_capacity(parameters.field(), backend, capacity);
        let coefficients = central.import(&mut space);
        space.scale_for_export(coefficients);
        let powers = central.powers_at(&mut space, &points);
        let cofactors: Vec<Run> = powers.iter().map(|_| space.allocate(slots)).collect();
        let vinegar = (v > 0).then(|| Vinegar::new(central, &mut space, &points, &cofactors));

        // With only the partners below k, the cofactors count each term of F once.
        add_partners(central, &mut space, coefficients, &powers, &cofactors, |k| 0..k);
        let linear = powers.iter().enumerate().filter_map(|(k, &power)| {
            Some(Term::new(coefficients.at(central.position(1 << k)?), power, 0))
        });
        let factors = Vec::from_iter(powers.iter().zip(&cofactors).map(|(&x, &m)| [x, m]));
        let mut diagonal = export_products(&mut space, &Vec::from_iter(linear), &factors, slots);
        add_partners(central, &mut space, coefficients, &powers, &cofactors, |k| {
            k + 1..powers.len()
        });

        let mut selectors: &[u64] = &[];
        if let Some(vinegar) = &vinegar {
            vinegar.add_quadratic_part(&mut diagonal);
            selectors = &vinegar.values()[padding..];
        }
        let stage =
            Stage::new(backend, STAGED_ROWS * variables, parameters.field().words(), selectors, v);
        let polar = Self {
            central,
            dot: Dot::default(),
            lanes: backend.lanes(),
            padding,
            slots,
            power_excess: excess(&mut space, &powers),
            cofactor_excess: excess(&mut space, &cofactors),
            space,
            powers,
            cofactors,
            diagonal,
            vinegar,
        };
        (polar, stage)
    }

    /// Writes F(0) just before `end`.
    pub fn write_constant(&self, stage: &mut Stage, end: usize) {
        stage.set(end, 1, &self.central.coefficients, self.central.exponents.len());
    }

    /// Writes `rows` to the stage without their vinegar terms, so that the last one ends at `end`. This
    /// may overwrite what lies just before the first row, by less than one register.
    pub fn write_rows(&mut self, rows: Range<usize>, stage: &mut Stage, end: usize) {
        let (slots, stride, lanes) = (self.slots, stage.stride(), self.lanes);
        let first_column = |slot: usize| (slot + 1) & !(lanes - 1);
        // A row's first register overhangs the end of the row before, which must be written later.
        // So the tiles go forwards, and the rows backwards.
        let backwards = (rows.start + self.padding..rows.end + self.padding)
            .rev()
            .scan(end, |end, slot| Some((slot, mem::replace(end, *end - (slots - slot)))));
        let slot_bytes = 8 * self.powers.len() * self.space.word_products();
        let tile = (TILE_BYTES / slot_bytes).next_multiple_of(MAX_LANES);
        let tiles = (slots - self.padding - rows.start).div_ceil(tile);
        for tile_end in (0..tiles).rev().map(|later| slots - later * tile) {
            for (slot, end) in backwards.clone() {
                let first = first_column(slot);
                let columns = first.max(tile_end.saturating_sub(tile))..tile_end;
                if !columns.is_empty() {
                    let out = stage.row_mut(end, slots - columns.start);
                    self.dot.export(
                        &mut self.space,
                        (&self.cofactors, slot),
                        (&self.powers, columns),
                        out,
                        stride,
                    );
                }
                if tile_end == slots {
                    let (common, each) =
                        (&self.cofactor_excess[slot..], &self.power_excess[first..]);
                    stage.add_offsets(end, slots - first, common, each, slots);
                    stage.set(end, slots - slot, &self.diagonal[slot..], slots);
                }
            }
        }
    }

    /// Adds the second sum to row `i`, which ends at `end` and has been sliced. Rows must come in
    /// ascending order.
    pub fn add_vinegar_terms(&mut self, i: usize, stage: &mut Stage, end: usize) {
        let Some(vinegar) = &mut self.vinegar else { return };
        let slot = self.padding + i;
        let (lane, point) = (slot % self.lanes, slot % Vinegar::POINTS);
        if i == 0 || point == 0 {
            let (space, dot) = (&mut self.space, &mut self.dot);
            vinegar.compute_matrices(space, dot, &self.powers, &self.power_excess, slot - point);
        }
        if i == 0 || lane == 0 {
            stage.set_matrices(vinegar.matrices_from(slot - lane), Vinegar::POINTS);
        }
        stage.add_selected(end, self.slots - slot - 1, lane);
    }
}

/// Adds terms to each cofactor Mₖ. For each l in `partners(k)` such that F has a term a·X^(2^l + 2^k), it
/// adds a·x^(2^l).
fn add_partners(
    central: &CentralMap,
    space: &mut Workspace<'_>,
    coefficients: Run,
    powers: &[Run],
    cofactors: &[Run],
    partners: impl Fn(usize) -> Range<usize>,
) {
    let (mark, sum) = (space.mark(), space.allocate(powers[0].len()));
    for (k, &cofactor) in cofactors.iter().enumerate() {
        let terms = central.cofactor_terms(coefficients, powers, k, partners(k));
        if !terms.is_empty() {
            space.sum_products(sum, &terms);
            space.add(cofactor, sum);
        }
    }
    space.release(mark);
}
