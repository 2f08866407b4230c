//! Which sums of rows a table stores. `quadratic.md` derives both kinds, and the choice between them.

use super::{Shape, Table};

/// Adjacent rows form groups. This says which *sums* of its rows a table stores for each group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// Every non-empty subset of this many rows, in the order of their bit masks.
    Subsets(usize),
    /// Each of [`Self::TOTAL_ROWS`] rows, and then their total.
    Total,
}

impl Grouping {
    /// Just the rows.
    pub const PLAIN: Self = Self::Subsets(1);

    /// Smaller groups would spare few more reads, and would take more of the cache.
    pub const TOTAL_ROWS: usize = 12;

    /// The grouping of a prepared map, given [`simd::Backend::fast_cache_bytes`].
    pub fn prepared(shape: Shape, cache: Option<usize>) -> Self {
        /// The time to read a byte from beyond the cache, over that from within it.
        const MISS: f64 = 4.0;
        let time = |rows: usize, cache: usize| {
            let subsets = Self::Subsets(rows);
            let reads_per_row = subsets.sums() as f64 / (rows << rows) as f64;
            let hits = (cache as f64 / Table::bytes(shape, subsets) as f64).min(1.0);
            reads_per_row * (hits + MISS * (1.0 - hits))
        };
        let fits = |grouping| Table::bytes(shape, grouping) <= 3 * shape.encoded_len();
        match [3, 2].into_iter().find(|&rows| fits(Self::Subsets(rows))) {
            None => Self::PLAIN,
            Some(rows) if cache.is_some_and(|cache| time(rows, cache) > time(1, cache)) => {
                Self::Total
            }
            Some(rows) => Self::Subsets(rows),
        }
    }

    /// The number of rows in a group. The last group is filled up with rows of zeros.
    #[inline]
    pub fn rows(self) -> usize {
        match self {
            Self::Subsets(rows) => rows,
            Self::Total => Self::TOTAL_ROWS,
        }
    }

    /// The number of sums of a group. They count from 1.
    #[inline]
    pub fn sums(self) -> usize {
        match self {
            Self::Subsets(rows) => (1 << rows) - 1,
            Self::Total => Self::TOTAL_ROWS + 1,
        }
    }

    /// The group of row `i`, and the number of the sum that is this row alone.
    #[inline]
    pub fn locate(self, i: usize) -> (usize, usize) {
        match self {
            // This spares most tables a division.
            Self::PLAIN => (i, 1),
            Self::Subsets(rows) => (i / rows, 1 << (i % rows)),
            Self::Total => (i / Self::TOTAL_ROWS, i % Self::TOTAL_ROWS + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, RngExt, SeedableRng, rngs::StdRng};
    use simd::Backend;

    use super::{Grouping::*, *};
    use crate::{Bits, EncodedMap, QuadraticMap};

    #[test]
    fn totals_replace_subsets_that_would_leave_the_cache() {
        let shapes = [(189, 162), (288, 243), (390, 324)].map(|(n, m)| Shape::new(n, m).unwrap());
        let choices = |cache| shapes.map(|shape| Grouping::prepared(shape, cache));
        assert_eq!(choices(None), [Subsets(3); 3]);
        assert_eq!(choices(Some(1280 << 10)), [Subsets(3), Total, Subsets(3)]);
    }

    /// Which of them `prepare` takes depends on the CPU, so the other tests may miss some.
    #[test]
    fn every_grouping_gives_the_same_values() {
        let rng = &mut StdRng::seed_from_u64(1);
        for shape in [(9, 3), (47, 203), (288, 243), (390, 324), (640, 9)]
            .map(|(n, m)| Shape::new(n, m).unwrap())
        {
            let mut bytes = alloc::vec![0; shape.encoded_len()];
            rng.fill_bytes(&mut bytes[..shape.encoded_len() - 1]);
            let encoded = EncodedMap::new(shape, &bytes).unwrap();
            let mut map = QuadraticMap::decode(shape, &bytes).unwrap();
            let inputs = [[0; _], [!0; _], rng.random(), rng.random()];
            for grouping in [Total, Subsets(3), Subsets(2), Grouping::PLAIN] {
                map.table = map.table.regroup(grouping);
                assert!(map.encode() == bytes);
                for backend in Backend::available() {
                    let mut evaluate = map.evaluator(backend);
                    for input in inputs.map(|words| Bits(words).slice(0, shape.variables())) {
                        let expected = encoded.evaluate(backend, &input);
                        assert_eq!(
                            [evaluate(&input), evaluate(&input)],
                            [expected; 2],
                            "{grouping:?}"
                        );
                    }
                }
            }
        }
    }
}
