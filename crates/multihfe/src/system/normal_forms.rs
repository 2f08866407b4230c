//! Normal forms: steps 1 and 2.

use alloc::{vec, vec::Vec};

use gfq::extension::{Extension, Row};

use super::{eliminate, products};

/// The exponent of each unknown.
type Monomial = [u8; 4];

/// How to find the normal form of every monomial that is needed.
///
/// Monomials have numbers. The square-free ones come first, and their bits are their exponents.
pub struct Rules {
    degrees: Vec<Degree>,
    /// The numbers of the first unknown times each square-free monomial.
    times_first: Vec<usize>,
}

struct Degree {
    multiples: Vec<Multiple>,
    /// For the next monomials: the square-free part, and the weight of each multiple.
    forms: Vec<(Row, Row)>,
}

/// An equation times a monomial.
struct Multiple {
    equation: usize,
    /// The numbers of the monomial times each unknown, and of the monomial itself.
    lower: Vec<usize>,
}

fn times(mut monomial: Monomial, unknown: usize) -> Monomial {
    monomial[unknown] += 1;
    monomial
}

fn of_degree(k: usize, degree: usize) -> Vec<Monomial> {
    let mut all = vec![[0; 4]];
    for _ in 0..degree {
        all = all.iter().flat_map(|&lower| (0..k).map(move |r| times(lower, r))).collect();
        all.sort_unstable();
        all.dedup();
    }
    all
}

fn number(list: &[Monomial], monomial: Monomial) -> usize {
    list.iter().position(|&known| known == monomial).expect("the list has its whole degree")
}

impl Rules {
    pub fn new(field: &Extension, quadratic: &[Row]) -> Option<Self> {
        let k = quadratic[0].len();
        let basis: Vec<Monomial> =
            (0..1 << k).map(|bits: u8| [0, 1, 2, 3].map(|r| bits >> r & 1)).collect();
        let times_first: Vec<Monomial> = basis.iter().map(|&own| times(own, 0)).collect();
        let (mut known, mut degrees) = (basis.clone(), Vec::new());
        for degree in 2..=k + 1 {
            let mut others = of_degree(k, degree);
            others.retain(|monomial| !basis.contains(monomial));
            let (size, columns) = (others.len(), [&others[..], &basis].concat());

            // Each row is a multiple's top terms, and then a one for its lower terms.
            let (mut rows, mut multiples) = (Vec::new(), Vec::new());
            for monomial in of_degree(k, degree - 2) {
                for equation in (0..k).filter(|&i| monomial[..i].iter().all(|&power| power < 2)) {
                    let mut row = field.unit(columns.len() + size, columns.len() + rows.len());
                    for ((r, s), coefficient) in products(k).zip(quadratic) {
                        let column = number(&columns, times(times(monomial, r), s));
                        row.set(column, coefficient.at(equation));
                    }
                    rows.push(row);
                    let lower = (0..k).map(|r| times(monomial, r)).chain([monomial]);
                    let lower = lower.map(|term| number(&known, term)).collect();
                    multiples.push(Multiple { equation, lower });
                }
            }
            eliminate(field, &mut rows, 0)?;

            let (mut forms, one) = (Vec::new(), field.constant(1, 1));
            for (monomial, row) in others.into_iter().zip(&rows) {
                if degree <= k || times_first.contains(&monomial) {
                    let row = field.sum([-(one.at(0) * row)]);
                    forms.push((row.part(size..columns.len()), row.part(columns.len()..row.len())));
                    known.push(monomial);
                }
            }
            degrees.push(Degree { multiples, forms });
        }
        let times_first = times_first.into_iter().map(|own| number(&known, own)).collect();
        Some(Self { degrees, times_first })
    }

    /// The normal forms of the first unknown times each square-free monomial.
    pub fn times_first_unknown(&self, field: &Extension, lower: &[Row]) -> Vec<Row> {
        let size = self.times_first.len();
        let mut known: Vec<Row> = (0..size).map(|index| field.unit(size, index)).collect();
        for Degree { multiples, forms } in &self.degrees {
            let lower_terms = |Multiple { equation, lower: numbers }: &Multiple| {
                let (mut sum, terms) = (field.zero(size), || lower.iter().zip(numbers));
                // A square-free monomial is its own normal form, and needs no product.
                for (coefficients, &own) in terms().filter(|&(_, &own)| own < size) {
                    sum.set(own, coefficients.at(*equation));
                }
                let rest = terms().filter(|&(_, &own)| own >= size);
                field.add(&mut sum, rest.map(|(row, &own)| row.at(*equation) * &known[own]));
                sum
            };
            let sums: Vec<Row> = multiples.iter().map(lower_terms).collect();
            known.extend(forms.iter().map(|(square_free, weights)| {
                let mut form = square_free.clone();
                field.add(&mut form, sums.iter().enumerate().map(|(j, sum)| weights.at(j) * sum));
                form
            }));
        }
        self.times_first.iter().map(|&own| known[own].clone()).collect()
    }
}
