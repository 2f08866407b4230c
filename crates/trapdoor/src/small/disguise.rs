//! The affine maps that hide a central map.

use gfq::{Backend, Elements, Engine};
use mq::small::{AffineMap, QuadraticMap, Shape};

use crate::Xof;

/// The public map P(s) = T(F(S(s))), in its secret parts.
///
/// P may have fewer equations than F (the *minus*), and fewer variables (the *prefix*: the last ones
/// are fixed at zero).
pub struct Disguise {
    shape: Shape,
    central: QuadraticMap,
    /// S, which mixes the variables.
    pub(super) input: Bijection,
    /// T, which mixes the equations.
    pub(super) output: Bijection,
}

impl Disguise {
    /// Reads S and then T from `stream`, for a public map of `shape`.
    pub fn read(shape: Shape, central: QuadraticMap, stream: &mut Xof, backend: Backend) -> Self {
        let engine = Engine::new(shape.field(), backend);
        let input = Bijection::read(central.shape().variables(), stream, engine);
        let output = Bijection::read(central.shape().equations(), stream, engine);
        Self { shape, central, input, output }
    }

    /// The size of P.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// F.
    pub fn central_map(&self) -> &QuadraticMap {
        &self.central
    }

    /// P.
    pub fn public_map(&self, backend: Backend) -> QuadraticMap {
        let Self { shape, central, input, output } = self;
        let mut map = central.compose(backend, &input.forward, &output.forward, *shape);
        // Public: it is the public key.
        map.declassify();
        map
    }

    /// P(`input`), computed from the parts.
    pub fn evaluate(&self, backend: Backend, input: &[u8]) -> Elements {
        let (engine, mut whole) =
            (self.engine(backend), Elements::zero(self.input.forward.inputs()));
        whole[..self.shape.variables()].copy_from_slice(input);
        let image = self.central.evaluate(backend, &self.input.forward.apply(engine, &whole));
        Elements::new(&self.output.forward.apply(engine, &image)[..self.shape.equations()])
    }

    /// T⁻¹(`target`), where the target includes any dropped equations.
    pub fn undo_output(&self, backend: Backend, target: &[u8]) -> Elements {
        self.output.inverse.apply(self.engine(backend), target)
    }

    /// S⁻¹(`point`), with any variables that must be zero.
    pub fn undo_input(&self, backend: Backend, point: &[u8]) -> Elements {
        self.input.inverse.apply(self.engine(backend), point)
    }

    fn engine(&self, backend: Backend) -> Engine {
        Engine::new(self.shape.field(), backend)
    }
}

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
