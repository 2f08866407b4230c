//! The Frobenius map by square roots. `roots.md` derives it.

use alloc::{vec, vec::Vec};

use gf2n::batch::{Pair, Run, Term, Workspace};

/// The differences between two exponents of F whose terms are paired. Each is tried on the terms that the
/// earlier ones left single.
const DISTANCES: [usize; 4] = [1, 2, 8, 32];

/// The pairs at one distance share an extra product, which pays only if there are at least this many.
const MIN_PAIRS: usize = 3;

/// The zero slots on both sides of a half, so that the runs of any pair can have one length.
const PAD: usize = DISTANCES[DISTANCES.len() - 1] / 2;

/// A new run of F′·(X^(2⁻ⁿ) − X) mod F.
pub fn frobenius_minus_x(space: &mut Workspace<'_>, exponents: &[usize], coefficients: Run) -> Run {
    let len = exponents[exponents.len() - 1] / 2 * 2;
    let start = space.allocate(len);
    let mark = space.mark();
    let current = space.allocate(len);
    represent_x(space, exponents, coefficients, start, current);
    space.copy(current, start);
    let step = Step::new(space, exponents, coefficients, len / 2);
    (0..space.field().degree()).for_each(|_| step.apply(space, current));
    space.add(start, current);
    space.release(mark);
    start
}

/// One square root modulo F. It keeps the odd coefficients of a product with F, and then squares F's
/// coefficients.
struct Step {
    even: Run,
    odd: Run,
    /// F's coefficients, and then the product of the two coefficients of each pair.
    scalars: Run,
    /// For each distance in use, the two runs and their product.
    shared: Vec<[Run; 3]>,
    terms: Vec<Term>,
    pairs: Vec<Pair>,
    /// The half that F's leading 1 multiplies, unless that term is in a pair. It needs no product.
    leading: Option<Run>,
}

impl Step {
    fn new(space: &mut Workspace<'_>, exponents: &[usize], coefficients: Run, half: usize) -> Self {
        let (mut singles, groups) = match space.backend().pairs_terms() {
            true => pair_up(exponents),
            false => (Vec::from_iter(0..exponents.len()), Vec::new()),
        };
        let count = exponents.len();
        let scalars = space.allocate(count + (count - singles.len()) / 2);
        space.copy(scalars.slice(..count), coefficients);
        let padded = [half + 2 * PAD; 2].map(|len| space.allocate(len));
        let [even, odd] = padded.map(|run| run.slice(PAD..PAD + half));

        let source = |i: usize| [odd, even][exponents[i] % 2];
        let term = |i: usize| Term::new(scalars.at(i), source(i), exponents[i] / 2);
        let leading = singles.pop_if(|&mut i| i == count - 1).map(source);
        let (mut shared, mut pairs) = (Vec::new(), Vec::new());
        // Runs of one length keep the ends of the pairs in the order of their starts.
        let len = half + groups.last().map_or(0, |group| group.0 / 2);
        for (distance, members) in groups {
            // The upper term's run, moved up against the lower's, which is always the odd half.
            let upper = padded[1 - distance % 2].slice(PAD - distance / 2..).slice(..len);
            let runs = [padded[1].slice(PAD..PAD + len), upper, space.allocate(len)];
            shared.push(runs.map(|run| run.slice(..half)));
            for [i, j] in members {
                let [a, b, ab] = [i, j, count + pairs.len()].map(|index| scalars.at(index));
                space.multiply(ab, a, b);
                pairs.push((i, Pair::new([a, b, ab], runs, exponents[i] / 2)));
            }
        }
        pairs.sort_unstable_by_key(|&(index, _)| index);
        let (terms, pairs) = (singles.into_iter().map(term), pairs.into_iter().map(|pair| pair.1));
        Self { even, odd, scalars, shared, terms: terms.collect(), pairs: pairs.collect(), leading }
    }

    fn apply(&self, space: &mut Workspace<'_>, current: Run) {
        space.unzip(self.even, self.odd, current);
        for &[x, y, xy] in &self.shared {
            space.multiply(xy, x, y);
        }
        space.sum_pairs(current, &self.terms, &self.pairs);
        if let Some(half) = self.leading {
            space.add(current.slice(half.len()..), half);
        }
        space.frobenius(self.scalars, self.scalars, 1);
    }
}

/// A distance, and the positions of the exponents that are paired at it.
type Group = (usize, Vec<[usize; 2]>);

/// Sorts F's terms into single ones and pairs, each named by its position in `exponents`. The lower
/// exponent of a pair is even.
fn pair_up(exponents: &[usize]) -> (Vec<usize>, Vec<Group>) {
    let mut single = vec![true; exponents.len()];
    let mut groups = Vec::new();
    for distance in DISTANCES {
        let mut left = single.clone();
        let mut members = Vec::new();
        for (i, exponent) in exponents.iter().enumerate() {
            if let Ok(j) = exponents.binary_search(&(exponent + distance))
                && exponent % 2 == 0
                && left[i]
                && left[j]
            {
                (left[i], left[j]) = (false, false);
                members.push([i, j]);
            }
        }
        if members.len() >= MIN_PAIRS {
            single = left;
            groups.push((distance, members));
        }
    }
    ((0..exponents.len()).filter(|&i| single[i]).collect(), groups)
}

/// Sets `out` to F′·(X + c) mod F, where the map starts. `out` and `scratch` must be zero.
///
/// For odd D, c is the sum of the roots, which makes the top coefficient vanish. Otherwise c is zero.
fn represent_x(
    space: &mut Workspace<'_>,
    exponents: &[usize],
    coefficients: Run,
    out: Run,
    scratch: Run,
) {
    let degree = exponents[exponents.len() - 1];
    let terms = || {
        exponents.iter().enumerate().map(|(index, &exponent)| (exponent, coefficients.at(index)))
    };
    if let Some((_, root_sum)) =
        terms().find(|&(exponent, _)| degree % 2 == 1 && exponent == degree - 1)
    {
        for (exponent, coefficient) in
            terms().filter(|&(exponent, _)| exponent % 2 == 1 && exponent < degree)
        {
            space.copy(scratch.at(exponent - 1), coefficient);
        }
        space.scale(out, root_sum, scratch);
    }
    // X·F′ is the odd part of F, which is congruent to the even part. Take the one of lower degree.
    for (exponent, coefficient) in
        terms().filter(|&(exponent, _)| exponent % 2 != degree % 2 && exponent < out.len())
    {
        space.add(out.at(exponent), coefficient);
    }
}
