//! The secret maps of any key.

use mqsig::{
    Set, SetChoice, SigningKey,
    hazmat::{self, HfevMaps, SmallFieldMaps},
    kem::{DecapsulationKey, KemChoice},
    mq::{BitMatrix, Bits},
    oil::OilSpace,
};

use crate::{
    Field, System,
    public_map::{from_bits, small_size},
    system::Source,
};

/// The secret structure that makes a public map P easy to invert. **Whoever reads it can sign.**
///
/// In most families it is a [central map](CentralMap) F, hidden between two matrices. S mixes the variables,
/// and T mixes the equations. In UOV, MAYO and SNOVA it is one matrix O, which defines the oil space. Vectors are
/// rows in this table.
///
/// | Family | Matrices | Meaning |
/// |---|---|---|
/// | HFEv- | `S`, `T` | P(x) is the first n − Δ bits of F(x·S)·T |
/// | Rainbow, TTS, HiMQ-3, HMFEv, 3IC-p, multivariate HFE | `S`, `T` | P(x) is (1, F((1, x)·S))·T, so row 0 of each matrix is a constant |
/// | UOV, MAYO, SNOVA | `O` | P is zero at (y·Oᵀ, y) for every y |
///
/// If S takes more variables than P has, the extra ones come last and are zero. If T gives more values than P
/// has, the last ones are dropped.
pub struct Trapdoor<'a> {
    pub(crate) set: Set,
    field: Field,
    matrices: Vec<Matrix>,
    central_map: Option<CentralMap<'a>>,
}

/// A matrix over the field of the public map.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matrix {
    /// `S`, `T` or `O`.
    pub name: &'static str,
    /// Its rows, which all have the same length.
    pub rows: Vec<Vec<u8>>,
}

/// The central map F: the secret map whose special shape lets the signer invert it.
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "an export has one of these")]
pub enum CentralMap<'a> {
    /// The central map of HFEv-: one polynomial over a large field, in an unknown X and vinegar bits w₀, w₁,
    /// ….
    ///
    /// X is the first n bits of its input, with bit i as the coefficient of tⁱ. The vinegar is the rest.
    Hidden {
        /// The large field, GF(2ⁿ).
        field: Field,
        /// The number of vinegar bits.
        vinegar: usize,
        /// The polynomial's terms.
        terms: Vec<HiddenTerm>,
    },
    /// Quadratic polynomials over the field of the public map.
    System(System<'a>),
}

/// One term of HFEv-'s central map: a coefficient, times a power of X, times at most two vinegar bits.
#[derive(Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct HiddenTerm {
    /// The power of X.
    pub exponent: usize,
    /// The indices of the vinegar bits.
    pub vinegar: Vec<usize>,
    /// The coefficient's n bits, one in each byte. Bit i is the coefficient of tⁱ.
    pub coefficient: Vec<u8>,
}

impl<'a> Trapdoor<'a> {
    /// The trapdoor of a key for signatures. In the dual mode, it is that of the HFEv- map which the public
    /// key commits to.
    pub fn of<S: SetChoice>(key: &'a SigningKey<S>) -> Self {
        let set = *key.set();
        if let Some(maps) = hazmat::hfev_maps(key) {
            return Self::of_hfev(set, maps);
        }
        if let Some(rows) = hazmat::snova_matrix(key) {
            let matrices = vec![Matrix { name: "O", rows }];
            return Self { set, field: Field::of_order(16), matrices, central_map: None };
        }
        match hazmat::small_field_maps(key) {
            Some(maps) => Self::of_small_field(set, maps),
            None => Self::of_oil(set, hazmat::oil_space(key).expect("no other family is left")),
        }
    }

    /// The trapdoor of a key for key encapsulation.
    pub fn of_decapsulation_key<K: KemChoice>(key: &'a DecapsulationKey<K>) -> Self {
        let set = *key.set();
        Self::of_small_field(set, hazmat::decapsulation_maps(key))
    }

    /// The field of the matrices and of the public map.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The secret matrices: O for UOV, MAYO and SNOVA, and S and T for the other families.
    pub fn matrices(&self) -> &[Matrix] {
        &self.matrices
    }

    /// The central map F. UOV, MAYO and SNOVA have none, because their oil space is the whole secret.
    pub fn central_map(&self) -> Option<&CentralMap<'a>> {
        self.central_map.as_ref()
    }

    fn of_hfev(set: Set, maps: HfevMaps<'_>) -> Self {
        let parameters = maps.parameters();
        let (n, vinegar) = (parameters.field().degree(), parameters.vinegar());
        let term = |exponent: usize, vinegar: &[usize], coefficient: Bits| HiddenTerm {
            exponent,
            vinegar: vinegar.into(),
            coefficient: from_bits(&coefficient, n).collect(),
        };
        let mut terms =
            Vec::from_iter(parameters.exponents().map(|e| term(e, &[], maps.coefficient(e))));
        for i in 0..vinegar {
            let powers = 0..=parameters.degree().ilog2() as usize;
            terms.extend(powers.map(|k| term(1 << k, &[i], maps.vinegar_linear(k, i))));
            terms.push(term(0, &[i], maps.vinegar_quadratic(i, i)));
            terms.extend((i + 1..vinegar).map(|j| term(0, &[i, j], maps.vinegar_quadratic(i, j))));
        }
        terms.retain(|term| term.coefficient.contains(&1));

        let modulus = [n].into_iter().chain(parameters.field().taps().iter().rev().copied());
        let central_map =
            CentralMap::Hidden { field: Field::binary(modulus.collect()), vinegar, terms };
        let matrix = |name, bits: &BitMatrix| {
            Matrix::from_fn(name, [bits.rows(), bits.columns()], |i, j| {
                (bits.row(i)[j / 64] >> (j % 64)) as u8 & 1
            })
        };
        let matrices = vec![matrix("S", maps.s()), matrix("T", maps.t())];
        Self { set, field: Field::of_order(2), matrices, central_map: Some(central_map) }
    }

    fn of_small_field(set: Set, maps: SmallFieldMaps<'a>) -> Self {
        let size @ (order, n, m) = small_size(maps.central_shape());
        let matrices = vec![
            Matrix::from_fn("S", [n + 1, n], |i, j| maps.s(i, j)),
            Matrix::from_fn("T", [m + 1, m], |i, j| maps.t(i, j)),
        ];
        let central_map = CentralMap::System(System::new(set, size, Source::Central(maps)));
        Self { set, field: Field::of_order(order), matrices, central_map: Some(central_map) }
    }

    fn of_oil(set: Set, space: &OilSpace) -> Self {
        let (shape, columns) = (space.shape(), Vec::from_iter(space.columns()));
        let matrices =
            vec![Matrix::from_fn("O", [shape.vinegar(), shape.oil()], |i, j| columns[j][i])];
        Self { set, field: Field::of_order(shape.field().order()), matrices, central_map: None }
    }
}

impl Matrix {
    fn from_fn(
        name: &'static str,
        [rows, columns]: [usize; 2],
        entry: impl Fn(usize, usize) -> u8,
    ) -> Self {
        Self {
            name,
            rows: (0..rows).map(|i| (0..columns).map(|j| entry(i, j)).collect()).collect(),
        }
    }
}
