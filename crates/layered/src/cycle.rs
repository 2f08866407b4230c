//! HiMQ-3's cycles.

use gfq::{Arithmetic, Elements, Engine, FieldKernel, MAX_WIDTH};
use simd::{Vector, secret};

/// The x with xᵢxᵢ₊₁ = `products[i]` around an odd cycle over GF(256), unless one of those is zero.
///
/// Let Oᵢ be the product of every second one from i + 1 on, which has each variable but xᵢ once.
/// Then `products[i]`·Oᵢ₊₁/Oᵢ = xᵢ², and squaring is a bijection. All i are solved at once.
pub fn solve(engine: Engine, products: &[u8]) -> Option<Elements> {
    let solution = engine.run(Cycle(products));
    // Each square has every product as a factor. Public: if one is zero, the vinegar is thrown away.
    secret::reveal(secret::nonzero_mask(solution[0])).then_some(solution)
}

struct Cycle<'a>(&'a [u8]);

impl FieldKernel for Cycle<'_> {
    type Output = Elements;

    #[inline(always)]
    fn run<A: Arithmetic>(self, field: A) -> Elements {
        // In two copies, every rotation is a plain load.
        let (len, mut twice) = (self.0.len(), [0; 2 * Elements::CAPACITY + MAX_WIDTH]);
        twice[..len].copy_from_slice(self.0);
        twice[len..2 * len].copy_from_slice(self.0);
        let mut solution = [0; Elements::CAPACITY];
        for at in (0..len).step_by(A::WIDTH) {
            let (mut numerators, mut others) =
                (field.load(&twice[at..]), field.load(&[1; MAX_WIDTH]));
            for step in (1..len).step_by(2) {
                others = field.multiply(others, field.load(&twice[at + step..]));
                numerators = field.multiply(numerators, field.load(&twice[at + step + 1..]));
            }
            // The square root is the power 128, and that of the inverse is the power 127.
            let roots = field.multiply(field.power(numerators, 128), field.power(others, 127));
            roots.store_bytes(&mut solution[at..]);
        }
        Elements::new(&solution[..len])
    }
}
