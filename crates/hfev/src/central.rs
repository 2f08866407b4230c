//! The central map F: equation (1) in section 2.2 of the paper.
//!
//! An array of elements is *word-major* if it has word 0 of every element, then word 1, and so on.

use alloc::vec::Vec;

use gf2n::{
    MAX_WORDS,
    batch::{Pair, Run, Term, Workspace},
};
use mq::{BitMatrix, Bits};
use simd::{Backend, Buffer, secret};

use crate::{Parameters, stream::WordStream};

/// F(X, w) = Σ aₑ·Xᵉ + Σ βₖᵢ·wᵢ·X^(2^k) + Σ γᵢⱼ·wᵢ·wⱼ, for an element X and vinegar bits w. The leading
/// coefficient a_D is 1.
#[derive(Clone)]
pub(crate) struct CentralMap {
    pub parameters: Parameters,
    pub exponents: Vec<usize>,
    /// The aₑ in the order of `exponents`, word-major.
    pub coefficients: Buffer,
    /// The coefficients of the terms with wᵢ, in row i, one element after another. First comes βₖᵢ for
    /// each k, and then γᵢⱼ for each j. The γᵢⱼ with j < i are zero.
    pub vinegar: BitMatrix,
}

impl CentralMap {
    /// Reads F from a seed's stream (section 2.5.2 of the paper).
    ///
    /// The constant comes first, and then the γ by rows. Each other aₑ follows in ascending order, with
    /// its β after it if e is a power of two.
    pub fn read(parameters: &Parameters, stream: &mut WordStream) -> Self {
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
        Self { parameters: *parameters, exponents, coefficients, vinegar }
    }

    /// The position of `exponent` among the coefficients, if F has that term.
    pub fn position(&self, exponent: usize) -> Option<usize> {
        self.exponents.binary_search(&exponent).ok()
    }

    /// Copies the aₑ into new slots of a workspace.
    pub fn import(&self, space: &mut Workspace<'_>) -> Run {
        let run = space.allocate(self.exponents.len());
        space.import(run, &self.coefficients, run.len());
        run
    }

    /// What this vinegar adds to the coefficients of X, X², X⁴, … and then to the constant, one element
    /// after another.
    pub fn vinegar_terms(&self, backend: Backend, vinegar: u64) -> Buffer {
        let (words, powers) = (self.parameters.field().words(), self.parameters.powers());
        let mut terms = Buffer::zeroed(self.vinegar.row_words() + words);
        self.vinegar.add_product(backend, &[vinegar], 0, &mut terms[..self.vinegar.row_words()]);
        // After the linear terms, element j is Σᵢ γᵢⱼ·wᵢ. Adding up those with wⱼ = 1 gives Σ γᵢⱼ·wᵢ·wⱼ.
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

    /// Fixes the vinegar, which leaves a polynomial in X alone. Returns the coefficients of F(X,
    /// `vinegar`) + `addend`, word-major.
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

    /// The w of a *point*, which is an input X ‖ w of F.
    pub fn vinegar_of(&self, point: &[u64]) -> u64 {
        let n = self.parameters.field().degree();
        let word = |index: usize| u128::from(point.get(n / 64 + index).copied().unwrap_or(0));
        ((word(1) << 64 | word(0)) >> (n % 64)) as u64
    }

    /// For each power k, a new run of X^(2^k) at the points that are the rows of `points`.
    pub fn powers_at(&self, space: &mut Workspace<'_>, points: &BitMatrix) -> Vec<Run> {
        let (words, count) = (self.parameters.field().words(), points.rows());
        let mut elements = Buffer::zeroed(words * count);
        for i in 0..count {
            add_element(&mut elements[i..], count, &points.row(i)[..words]);
        }
        let without_vinegar = u64::MAX >> (64 * words - self.parameters.field().degree());
        elements[(words - 1) * count..].iter_mut().for_each(|word| *word &= without_vinegar);
        let powers: Vec<Run> =
            (0..self.parameters.powers()).map(|_| space.allocate(count)).collect();
        space.import(powers[0], &elements, count);
        for pair in powers.windows(2) {
            space.frobenius(pair[1], pair[0], 1);
        }
        powers
    }

    /// Terms of the *cofactor* of X^(2^k), which is what that power is multiplied by in F. There is a
    /// term a·X^(2^j) for each j in `partners` such that F has a·X^(2^j + 2^k).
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
        let mut terms = Vec::with_capacity(powers.len());
        terms.extend(partners.filter_map(term));
        terms
    }

    /// The values of F at the rows of `points`, word-major. It sums X^(2^k) times its cofactor over all k.
    pub fn evaluate(&self, space: &mut Workspace<'_>, points: &BitMatrix) -> Buffer {
        let (mark, backend) = (space.mark(), space.backend());
        let powers = self.powers_at(space, points);
        let (words, count) = (self.parameters.field().words(), points.rows());
        // The aₑ come first. Then come the coefficients of X, X², X⁴, … and 1 at each point.
        let (fixed, len) =
            (self.exponents.len(), self.exponents.len() + (powers.len() + 1) * count);
        let mut plain = Buffer::zeroed(words * len);
        for (plain, own) in plain.chunks_exact_mut(len).zip(self.coefficients.chunks_exact(fixed)) {
            plain[..fixed].copy_from_slice(own);
        }
        for i in 0..count {
            let terms = self.vinegar_terms(backend, self.vinegar_of(points.row(i)));
            for k in 0..=powers.len() {
                let position = self.position(1 << k).unwrap_or(0);
                for word in 0..words {
                    plain[word * len + fixed + k * count + i] =
                        terms[k * words + word] ^ self.coefficients[word * fixed + position];
                }
            }
        }
        let (all, one) = (space.allocate(len), space.one());
        space.import(all, &plain, len);
        space.scale_for_export(all);
        let linear =
            |k: usize| Term::new(one, all.slice(fixed + k * count..fixed + (k + 1) * count), 0);

        let factors = Vec::from_iter(powers.iter().enumerate().map(|(k, &power)| {
            let (cofactor, mut terms) =
                (space.allocate(count), self.cofactor_terms(all, &powers, k, 0..k));
            terms.push(linear(k));
            space.sum_products(cofactor, &terms);
            [power, cofactor]
        }));
        let values = export_products(space, &[linear(powers.len())], &factors, count);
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

/// `len` slots of the sum of `terms` and of the slot-by-slot products of `factors`, word-major. One factor of
/// each product must be [scaled for export](Workspace::scale_for_export).
pub(crate) fn export_products(
    space: &mut Workspace<'_>,
    terms: &[Term],
    factors: &[[Run; 2]],
    len: usize,
) -> Buffer {
    let (mark, zero) = (space.mark(), space.allocate(1));
    // With a = b = 0, a pair computes (a + y)(b + x) = x·y, which is the product that is wanted.
    let pairs: Vec<Pair> = factors.iter().map(|&runs| Pair::with_excess([zero; 2], runs)).collect();
    let mut words = Buffer::zeroed(space.field().words() * len);
    space.export_sum(terms, &pairs, len, &mut words, len);
    space.release(mark);
    words
}
