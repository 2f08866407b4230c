//! The central map of HMFEv, from section 4 of *HMFEv - An Efficient Multivariate Signature Scheme*.
//! Without the vinegar w, it is that of multivariate HFE:
//!
//! ```text
//! F(X, w) = Σ α[r,s]·X[r]·X[s] + Σ β[r](w)·X[r] + γ(w)
//! ```
//!
//! Each coefficient has one element of E for each of the k equations. β is affine in w, and γ is
//! quadratic. So fixing w leaves k quadratic equations in the k unknowns X, which [`crate::system`]
//! solves.

use alloc::vec::Vec;

use gfq::{
    Backend, Elements, Engine,
    extension::{Extension, Row, SquareRoots},
};
use mq::small::{AffineMap, QuadraticMap, Shape};
use simd::secret;
use trapdoor::{
    Level, Random, SignError, Xof,
    small::{Disguise, ReadElements, Solver, draw},
};

use crate::{
    Parameters,
    choice::Choice,
    system::{System, products},
    terms::{add_product, variables},
};

/// F, with its coefficients arranged for inverting it.
pub struct Central {
    field: Extension,
    /// The solver for the quadratic part α, which does not depend on the vinegar.
    system: System,
    beta: Vec<AffineMap>,
    /// A map needs at least one variable, so without vinegar this has an unused one.
    gamma: QuadraticMap,
}

impl Central {
    /// Reads α, β and γ, and writes F to `map`.
    pub fn read(
        parameters: &Parameters,
        field: Extension,
        map: &mut QuadraticMap,
        stream: &mut Xof,
    ) -> Self {
        let (k, v, base) = (parameters.unknowns(), parameters.vinegar(), field.base());
        let n = k * field.degree();
        let (alpha, system) = loop {
            let mut read = |_| {
                let mut elements = Elements::zero(n);
                stream.read_elements(base, &mut elements);
                field.row(&elements)
            };
            let alpha: Vec<Row> = products(k).map(&mut read).collect();
            if (k > 2 || has_irreducible_pencil(&field, &alpha))
                && let Some(system) = System::new(&field, &alpha)
            {
                break (alpha, system);
            }
        };
        for ((r, s), coefficient) in products(k).zip(&alpha) {
            add_product(&field, map, coefficient, [variables(&field, r), variables(&field, s)]);
        }

        // The number in F of vinegar variable j. For j = 0 it is that of the constant 1.
        let outer = |j: usize| if j == 0 { 0 } else { n + j };
        let read_beta = |r: usize| {
            let mut beta = AffineMap::zero(v, n);
            for j in 0..=v {
                stream.read_elements(base, beta.row_mut(j));
                let factors = [variables(&field, r), outer(j)..outer(j) + 1];
                add_product(&field, map, &field.row(beta.row(j)), factors);
            }
            beta
        };
        let beta = (0..k).map(read_beta).collect();

        let shape = Shape::new(base, v.max(1), n).expect("it is part of a larger shape");
        let mut gamma = QuadraticMap::zero(shape);
        for (i, j) in products(v + 1) {
            stream.read_elements(base, gamma.coefficient_mut(i, j));
            map.coefficient_mut(outer(i), outer(j)).copy_from_slice(gamma.coefficient(i, j));
        }
        Self { field, system, beta, gamma }
    }

    /// Every X with F(X, `vinegar`) = `image`, or none if the system is degenerate.
    pub fn preimages(&self, backend: Backend, image: &Elements, vinegar: &Elements) -> Vec<Row> {
        let field = self.field.with_backend(backend);
        let engine = Engine::new(field.base(), backend);
        let padded = &vinegar.padded()[..self.gamma.shape().variables()];
        let constants = engine.subtract(&self.gamma.evaluate(backend, padded), image);
        let linear = self.beta.iter().map(|beta| field.row(&beta.apply(engine, vinegar)));
        let lower: Vec<Row> = linear.chain([field.row(&constants)]).collect();

        // Finding roots needs secret random elements, but the solutions do not depend on them. So they
        // are hashed from the constants, which are secret.
        let mut stream = None;
        let mut random = |elements: &mut [u8]| {
            let start = || Level::L256.xof(&[b"mqsig split\0", &constants]);
            stream.get_or_insert_with(start).read_elements(field.base(), elements);
        };
        self.system.solve(&field, &lower, &mut random).unwrap_or_default()
    }
}

/// The test that section 6.1 of the HMFEv paper asks for when k = 2, against rank attacks: no combination
/// F₁ + x·F₂ of the two quadratic forms may have rank 1. The set of those combinations is their *pencil*.
///
/// Write F₁ + x·F₂ = A·X₁² + B·X₁X₂ + C·X₂². It has rank 1 where B² − 4AC is zero. That is a quadratic in
/// x, which has no root if its discriminant is not a square. The discriminant is 16 times the resultant
/// of the two forms, so the code tests the resultant.
fn has_irreducible_pencil(field: &Extension, alpha: &[Row]) -> bool {
    let minor = |i: usize, j: usize| {
        let second = [alpha[i].part(1..2), alpha[j].part(1..2)];
        field.sum([alpha[i].at(0) * &second[1], -(alpha[j].at(0) * &second[0])])
    };
    let (ab, ac, bc) = (minor(0, 1), minor(0, 2), minor(1, 2));
    let resultant = field.sum([ac.at(0) * &ac, -(ab.at(0) * &bc)]);
    let root = SquareRoots::new(field).inverse(field, &resultant);
    let check = field.multiply(&resultant, &field.multiply(&root, &root));
    // Public: a key that fails is thrown away.
    secret::reveal(!check.at(0).equals_mask(1) & !resultant.at(0).equals_mask(0))
}

impl Solver for Central {
    fn attempt(
        &self,
        backend: Backend,
        disguise: &Disguise,
        target: &Elements,
        random: &mut dyn Random,
    ) -> Result<Option<Elements>, SignError> {
        let vinegar = draw(self.field.base(), self.beta[0].inputs(), random)?;
        let choice = Choice::draw(random)?;
        let solutions =
            self.preimages(backend, &disguise.apply_t_inverse(backend, target), &vinegar);
        Ok((!solutions.is_empty()).then(|| {
            let mut point = choice.pick(&solutions, |_| !0).to_elements();
            point.extend(&vinegar);
            disguise.apply_s_inverse(backend, &point)
        }))
    }
}
