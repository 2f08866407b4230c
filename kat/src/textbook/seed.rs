//! How a seed becomes a secret key: which bytes of its SHAKE stream go where.

use shake::{
    Shake128, Shake256,
    digest::{ExtendableOutput, XofReader},
};

use super::{
    Parameters, first,
    linear::{Bits, Matrix, unit},
};

/// A term of the central map: `coefficient` · X^`exponent` · the vinegar bits with these indices.
pub struct Term {
    pub coefficient: Bits,
    pub exponent: usize,
    pub vinegar: Vec<usize>,
}

/// The SHAKE output of a seed. It is always read in whole words of eight bytes.
pub struct SeedStream(Box<dyn XofReader>);

impl SeedStream {
    pub fn new(level: usize, seed: &[u8]) -> Self {
        Self(match level {
            128 => Box::new(absorb::<Shake128>(seed)),
            _ => Box::new(absorb::<Shake256>(seed)),
        })
    }

    /// Takes `words` words, and keeps their first `bits` bits.
    fn read(&mut self, words: usize, bits: usize) -> Bits {
        let mut bytes = vec![0; 8 * words];
        self.0.read(&mut bytes);
        first(bits, &bytes)
    }

    /// Reads the terms of F (section 2.5.2 of the paper).
    pub fn central_map(&mut self, parameters: &Parameters) -> Vec<Term> {
        let (n, v) = (parameters.field.n, parameters.vinegar);
        // F is monic, so its leading coefficient is not read.
        let mut terms =
            vec![Term { coefficient: unit(0), exponent: parameters.degree, vinegar: vec![] }];
        let mut read_term = |exponent: usize, vinegar: Vec<usize>| {
            terms.push(Term { coefficient: self.read(n.div_ceil(64), n), exponent, vinegar });
        };
        read_term(0, vec![]);
        for i in 0..v {
            (i..v).for_each(|j| read_term(0, vec![i, j]));
        }
        for exponent in (1..parameters.degree).filter(|exponent| exponent.count_ones() <= 2) {
            read_term(exponent, vec![]);
            if exponent.is_power_of_two() {
                (0..v).for_each(|i| read_term(exponent, vec![i]));
            }
        }
        terms
    }

    /// Reads two lower triangular matrices L and R, and returns L·Rᵀ (section 2.5.1 of the paper).
    pub fn invertible_matrix(&mut self, size: usize) -> Matrix {
        let (left, right) = (self.lower_triangular(size), self.lower_triangular(size));
        let entry = |row: &Bits, j: usize| Bits::from((row & &right[j]).count_ones() % 2) << j;
        left.iter().map(|row| (0..size).map(|j| entry(row, j)).sum()).collect()
    }

    /// The diagonal is all ones. A row still uses up the word that its diagonal entry lies in.
    fn lower_triangular(&mut self, size: usize) -> Matrix {
        (0..size).map(|i| self.read(i / 64 + 1, i) | unit(i)).collect()
    }
}

fn absorb<X: Default + ExtendableOutput>(seed: &[u8]) -> X::Reader {
    let mut hasher = X::default();
    hasher.update(seed);
    hasher.finalize_xof()
}
