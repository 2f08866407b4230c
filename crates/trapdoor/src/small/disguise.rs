//! The secret maps S and T, which hide a central map.

use gfq::{Backend, Elements, Engine};
use mq::small::{AffineMap, QuadraticMap, Shape};

use super::ReadElements;
use crate::Xof;

/// The secret parts of the public map P(s) = T(F(S(s))): the central map F, and the secret maps S and T.
///
/// Two modifiers can make P smaller than F. *Minus* drops the last equations. *Prefix* fixes the last
/// variables at zero, and leaves them out.
pub struct Disguise {
    shape: Shape,
    central: QuadraticMap,
    /// S, which mixes the variables.
    pub(super) s: Bijection,
    /// T, which mixes the equations.
    pub(super) t: Bijection,
}

impl Disguise {
    /// Reads S and then T from `stream`, for a public map of `shape`.
    pub fn read(shape: Shape, central: QuadraticMap, stream: &mut Xof, backend: Backend) -> Self {
        let engine = Engine::new(shape.field(), backend);
        let s = Bijection::read(central.shape().variables(), stream, engine);
        let t = Bijection::read(central.shape().equations(), stream, engine);
        Self { shape, central, s, t }
    }

    /// The size of the public map P.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The central map F.
    pub fn central_map(&self) -> &QuadraticMap {
        &self.central
    }

    /// Computes the coefficients of the public map P.
    pub fn public_map(&self, backend: Backend) -> QuadraticMap {
        let Self { shape, central, s, t } = self;
        let mut map = central.compose(backend, &s.forward, &t.forward, *shape);
        // Public: it is the public key.
        map.declassify();
        map
    }

    /// P(`input`), computed through S, F and T.
    pub fn evaluate(&self, backend: Backend, input: &[u8]) -> Elements {
        let (engine, mut whole) = (self.engine(backend), Elements::zero(self.s.forward.inputs()));
        whole[..self.shape.variables()].copy_from_slice(input);
        let image = self.central.evaluate(backend, &self.s.forward.apply(engine, &whole));
        Elements::new(&self.t.forward.apply(engine, &image)[..self.shape.equations()])
    }

    /// T⁻¹(`target`), which is the value that F must take. The caller appends values for any dropped
    /// equations to `target` first.
    pub fn apply_t_inverse(&self, backend: Backend, target: &[u8]) -> Elements {
        self.t.inverse.apply(self.engine(backend), target)
    }

    /// S⁻¹(`point`), for an input `point` of F. The result includes any variables that the prefix fixes.
    /// It is an input of P only if those are zero.
    pub fn apply_s_inverse(&self, backend: Backend, point: &[u8]) -> Elements {
        self.s.inverse.apply(self.engine(backend), point)
    }

    fn engine(&self, backend: Backend) -> Engine {
        Engine::new(self.shape.field(), backend)
    }
}

/// An invertible affine map, and its inverse.
pub(super) struct Bijection {
    pub forward: AffineMap,
    inverse: AffineMap,
}

impl Bijection {
    /// Reads the constant and then each row, and starts again if the map has no inverse.
    fn read(size: usize, stream: &mut Xof, engine: Engine) -> Self {
        let mut forward = AffineMap::zero(size, size);
        loop {
            (0..=size).for_each(|j| stream.read_elements(engine.field(), forward.row_mut(j)));
            if let Some(inverse) = forward.inverse(engine) {
                return Self { forward, inverse };
            }
        }
    }
}
