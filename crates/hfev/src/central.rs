//! The secret polynomial.

use alloc::vec::Vec;

use gf2n::{
    MAX_WORDS,
    batch::{Run, Term, Workspace},
};
use mq::{BitMatrix, Bits};
use simd::{Backend, Buffer, secret};

use crate::{Parameters, stream::WordStream};

/// F(X, w) = Σ aₑ·Xᵉ + Σ βₖᵢ·wᵢ·X^(2^k) + Σ γᵢⱼ·wᵢ·wⱼ, with a_D = 1.
#[derive(Clone)]
pub(crate) struct CentralMap<'a> {
    pub parameters: &'a Parameters,
    pub exponents: Vec<usize>,
    /// The aₑ in the order of `exponents`, word-major.
    pub coefficients: Buffer,
    /// Row i holds whole elements: βₖᵢ for each power k, then γᵢⱼ for each j, zero for j < i.
    pub vinegar: BitMatrix,
}

impl<'a> CentralMap<'a> {
    /// Reads the constant, the γ by rows, and then each aₑ, followed by its β if e is a power of two.
    pub fn read(parameters: &'a Parameters, stream: &mut WordStream) -> Self {
        let (n, words) = (parameters.field().degree(), parameters.field().words());
        let (v, powers) = (parameters.vinegar(), parameters.powers());
        let exponents: Vec<usize> = parameters.exponents().collect();
        let mut coefficients = Buffer::zeroed(words * exponents.len());
        let mut vinegar = BitMatrix::zero(v, 64 * words * (powers + v));

        for (index, &exponent) in exponents[..exponents.len() - 1].iter().enumerate() {
            let mut element = [0; MAX_WORDS];
            stream.read(n, &mut element[..words]);
            add_element(&mut coefficients[index..], exponents.len(), &element[..words]);
            for i in 0..v {
                let columns = match exponent {
                    0 => powers + i..powers + v,
                    _ if exponent.is_power_of_two() => {
                        exponent.ilog2() as usize..exponent.ilog2() as usize + 1
                    }
                    _ => break,
                };
                for column in columns {
                    stream.read(n, &mut vinegar.row_mut(i)[column * words..][..words]);
                }
            }
        }
        coefficients[exponents.len() - 1] = 1;
        Self { parameters, exponents, coefficients, vinegar }
    }

    /// The position of `exponent` among the coefficients, if F has that term.
    pub fn position(&self, exponent: usize) -> Option<usize> {
        self.exponents.binary_search(&exponent).ok()
    }

    /// The aₑ, in new slots.
    pub fn import(&self, space: &mut Workspace<'_>) -> Run {
        let run = space.allocate(self.exponents.len());
        space.import(run, &self.coefficients, run.len());
        run
    }

    /// What the vinegar adds to the coefficients: whole elements for X, X², X⁴, … and then for 1.
    pub fn vinegar_terms(&self, backend: Backend, vinegar: u64) -> Buffer {
        let (words, powers) = (self.parameters.field().words(), self.parameters.powers());
        let mut terms = Buffer::zeroed(self.vinegar.row_words() + words);
        self.vinegar.add_product(backend, &[vinegar], 0, &mut terms[..self.vinegar.row_words()]);
        // Element j after the linear terms is Σᵢ γᵢⱼ·wᵢ, so selecting again gives the form.
        let mut constant = [0; MAX_WORDS];
        for (j, element) in
            terms[powers * words..self.vinegar.row_words()].chunks_exact(words).enumerate()
        {
            let mask = secret::mask(vinegar >> j);
            constant.iter_mut().zip(element).for_each(|(sum, word)| *sum ^= word & mask);
        }
        terms[powers * words..][..words].copy_from_slice(&constant[..words]);
        terms
    }

    /// The coefficients of F(X, `vinegar`) + `addend`, word-major.
    pub fn specialise(&self, backend: Backend, vinegar: u64, addend: &Bits) -> Buffer {
        let (words, stride) = (self.parameters.field().words(), self.exponents.len());
        let mut coefficients = self.coefficients.clone();
        let exponents = (0..self.parameters.powers()).map(|k| 1 << k).chain([0]);
        for (exponent, term) in
            exponents.zip(self.vinegar_terms(backend, vinegar).chunks_exact(words))
        {
            if let Some(position) = self.position(exponent) {
                add_element(&mut coefficients[position..], stride, term);
            }
        }
        add_element(&mut coefficients, stride, &addend.0[..words]);
        coefficients
    }

    /// Splits the bits X ‖ w of a point.
    pub fn split(&self, point: &[u64]) -> (Bits, u64) {
        let (point, n) = (Bits::from_words(point), self.parameters.field().degree());
        (point.slice(0, n), point.slice(n, self.parameters.vinegar()).0[0])
    }

    /// For each power k, a new run of X^(2^k) at the points that are the rows of `points`.
    pub fn powers_at(&self, space: &mut Workspace<'_>, points: &BitMatrix) -> Vec<Run> {
        let (words, count) = (self.parameters.field().words(), points.rows());
        let mut elements = Buffer::zeroed(words * count);
        for i in 0..count {
            add_element(&mut elements[i..], count, &self.split(points.row(i)).0.0[..words]);
        }
        let powers: Vec<Run> =
            (0..self.parameters.powers()).map(|_| space.allocate(count)).collect();
        space.import(powers[0], &elements, count);
        for pair in powers.windows(2) {
            space.frobenius(pair[1], pair[0], 1);
        }
        powers
    }

    /// The terms a·X^(2^j) for which F has a·X^(2^j + 2^k), with j in `partners`.
    pub fn cofactor_terms(
        &self,
        coefficients: Run,
        powers: &[Run],
        k: usize,
        partners: impl Iterator<Item = usize>,
    ) -> Vec<Term> {
        let term = |j: usize| {
            Some(Term::new(coefficients.at(self.position(1 << j | 1 << k)?), powers[j], 0))
        };
        partners.filter_map(term).collect()
    }

    /// A new run of F at the rows of `points`, as a sum over k of X^(2^k) times the rest.
    pub fn evaluate(
        &self,
        space: &mut Workspace<'_>,
        backend: Backend,
        coefficients: Run,
        points: &BitMatrix,
        powers: &[Run],
    ) -> Run {
        let (words, count) = (self.parameters.field().words(), points.rows());
        // At each point, the coefficients of X, X², X⁴, … and 1.
        let stride = (powers.len() + 1) * count;
        let mut linear_words = Buffer::zeroed(words * stride);
        for i in 0..count {
            let terms = self.vinegar_terms(backend, self.split(points.row(i)).1);
            for k in 0..=powers.len() {
                let position = self.position(1 << k).unwrap_or(0);
                for word in 0..words {
                    linear_words[word * stride + k * count + i] = terms[k * words + word]
                        ^ self.coefficients[word * self.exponents.len() + position];
                }
            }
        }

        let values = space.allocate(count);
        let mark = space.mark();
        let (linear, cofactor) = (space.allocate(stride), space.allocate(count));
        space.import(linear, &linear_words, stride);
        space.copy(values, linear.slice(powers.len() * count..));
        for (k, &power) in powers.iter().enumerate() {
            space.sum_products(cofactor, &self.cofactor_terms(coefficients, powers, k, 0..k));
            space.add(cofactor, linear.slice(k * count..(k + 1) * count));
            space.multiply(cofactor, cofactor, power);
            space.add(values, cofactor);
        }
        space.release(mark);
        values
    }
}

/// Adds an element to the first one of a word-major array.
pub(crate) fn add_element(array: &mut [u64], stride: usize, element: &[u64]) {
    for (index, word) in element.iter().enumerate() {
        array[index * stride] ^= word;
    }
}
