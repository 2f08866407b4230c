//! Systems of equations, which make each equation only when it is asked for.

use mqsig::{Set, hazmat::SmallFieldMaps, mq};

use crate::{
    Equation, Field, Monomial, oil_forms::OilForms, snova_forms::SnovaForms, whipped::Whipped,
};

/// A list of quadratic equations in the variables x₀, x₁, ….
///
/// It computes each [`Equation`] only when that is asked for, so it takes little more memory than its key.
pub struct System<'a> {
    pub(crate) set: Set,
    field: Field,
    variables: usize,
    equations: usize,
    source: Source<'a>,
    /// What is subtracted from each polynomial.
    target: Option<Vec<u8>>,
}

pub enum Source<'a> {
    Binary(&'a mq::QuadraticMap),
    SmallField(&'a mq::small::QuadraticMap),
    Central(SmallFieldMaps<'a>),
    Oil(OilForms),
    Whipped(Box<Whipped>),
    SnovaForms(SnovaForms<'a>),
    SnovaEquations(SnovaForms<'a>),
}

impl<'a> System<'a> {
    pub(crate) fn new(
        set: Set,
        (order, variables, equations): (usize, usize, usize),
        source: Source<'a>,
    ) -> Self {
        Self { set, field: Field::of_order(order), variables, equations, source, target: None }
    }

    pub(crate) fn with_target(self, target: Vec<u8>) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The field of its coefficients and variables.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The number of equations.
    pub fn equations(&self) -> usize {
        self.equations
    }

    /// Whether its solutions are the signatures of one message.
    pub fn has_target(&self) -> bool {
        self.target.is_some()
    }

    /// Each equation in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Equation> {
        (0..self.equations).map(|index| {
            let mut equation = self.polynomial(index);
            if let Some(target) = &self.target {
                equation.constant = self.field.subtract(equation.constant, target[index]);
            }
            equation
        })
    }

    fn polynomial(&self, index: usize) -> Equation {
        let from_fn =
            |coefficient: &dyn Fn(Monomial) -> u8| Equation::from_fn(self.variables, coefficient);
        match &self.source {
            Source::Binary(map) => from_fn(&|monomial| {
                let coefficients = match monomial {
                    Monomial::One => map.constant(),
                    Monomial::Linear(i) => map.coefficient(i, i),
                    Monomial::Quadratic(i, j) if i == j => return 0,
                    Monomial::Quadratic(i, j) => map.coefficient(i, j),
                };
                coefficients.word_at(index) as u8 & 1
            }),
            Source::SmallField(map) => from_fn(&|monomial| {
                let (i, j) = as_product(monomial);
                map.shape().field().number(map.coefficient(i, j)[index])
            }),
            Source::Central(maps) => from_fn(&|monomial| {
                let (i, j) = as_product(monomial);
                maps.f(i, j, index)
            }),
            Source::Oil(forms) => from_fn(&|monomial| match monomial {
                Monomial::Quadratic(i, j) => forms.entry(i, j)[index],
                _ => 0,
            }),
            Source::Whipped(whipped) => whipped.equation(index),
            Source::SnovaForms(forms) => forms.form(index),
            Source::SnovaEquations(forms) => forms.equation(index),
        }
    }
}

/// A monomial as the pair of indices that the maps over small fields use. They number their variables from 1,
/// and index 0 stands for the constant 1.
fn as_product(monomial: Monomial) -> (usize, usize) {
    match monomial {
        Monomial::One => (0, 0),
        Monomial::Linear(i) => (0, i + 1),
        Monomial::Quadratic(i, j) => (i + 1, j + 1),
    }
}
