//! One small modulus, and arithmetic on public constants modulo it. Not constant-time.

/// A residue x₀ + x₁·t, as its two *digits* x₀ and x₁. Each is a polynomial in u = t² + t.
pub type Digits = [u8; 2];

/// A polynomial g in u, of degree 8 at most. Digits are bytes modulo g.
///
/// The fields leave no padding, which could carry bytes of the stack into the heap.
#[derive(Clone, Copy, Default)]
pub struct Modulus {
    polynomial: u64,
    /// A digit α with α² + α = u, or zero if there is none. The modulus is *split* if there is one.
    point: u64,
    /// Byte i is uⁱ modulo g.
    powers: u128,
}

impl Modulus {
    pub const fn new(polynomial: u32) -> Self {
        let mut modulus = Self { polynomial: polynomial as u64, point: 0, powers: 0 };
        let (mut power, mut i) = (1, 0);
        while i < 16 {
            modulus.powers |= (power as u128) << (8 * i);
            (power, i) = (modulus.times_u(power), i + 1);
        }
        let mut digit = 0;
        while digit < 1 << modulus.degree() && modulus.point == 0 {
            if modulus.multiply(digit as u8, digit as u8 ^ 1) == U {
                modulus.point = digit;
            }
            digit += 1;
        }
        modulus
    }

    pub fn polynomial(self) -> u32 {
        self.polynomial as u32
    }

    pub const fn degree(self) -> usize {
        self.polynomial.ilog2() as usize
    }

    pub fn is_split(self) -> bool {
        self.point != 0
    }

    /// The value of t in the first plane. The second has one more.
    pub fn point(self) -> u8 {
        self.point as u8
    }

    /// The values of a residue in the first two planes.
    pub fn evaluate(self, [low, high]: Digits) -> [u8; 2] {
        let first = low ^ self.multiply(self.point(), high);
        [first, first ^ high]
    }

    /// For each plane, the residue that is one there and zero in the others. Only an unsplit modulus
    /// has a third plane.
    pub fn units(self) -> [Digits; 3] {
        [[self.point() ^ 1, 1], [self.point(), 1], [U, 0]]
    }

    const fn times_u(self, digit: u8) -> u8 {
        let shifted = (digit as u64) << 1;
        (shifted ^ ((shifted >> self.degree()) * self.polynomial)) as u8
    }

    /// The byte map that multiplies by `digit`, as the images of the eight bits.
    pub const fn images(self, digit: u8) -> u64 {
        let (mut images, mut bit) = (0, 0);
        while bit < 8 {
            images ^= (self.powers >> (8 * bit)) as u64 * (digit as u64 >> bit & 1);
            bit += 1;
        }
        images
    }

    /// The product of two bytes. They need not be reduced.
    pub const fn multiply(self, a: u8, b: u8) -> u8 {
        let mut sum = self.images(a) & BYTE_MASKS[b as usize];
        sum ^= sum >> 32;
        sum ^= sum >> 16;
        (sum ^ sum >> 8) as u8
    }

    /// Another modulus, as a byte that is congruent to it modulo this one.
    pub fn shorten(self, other: Self) -> u8 {
        other.polynomial as u8 ^ ((other.polynomial >> 8) as u8 * (self.powers >> 64) as u8)
    }

    /// The inverse, by the extended Euclidean algorithm. Panics unless `digit` is coprime to the
    /// modulus.
    pub fn invert(self, digit: u8) -> u8 {
        // Each pair is a remainder and the multiple of `digit` that it is congruent to.
        let (mut long, mut short) = ((self.polynomial, 0), (u64::from(digit), 1));
        while short.0 != 1 {
            let shift = long.0.ilog2() - short.0.ilog2();
            let rest = (long.0 ^ short.0 << shift, long.1 ^ short.1 << shift);
            (long, short) = if rest.0 < short.0 { (short, rest) } else { (rest, short) };
        }
        short.1.min(short.1 ^ self.polynomial) as u8
    }

    /// The product of a residue with a digit.
    pub fn scale(self, [low, high]: Digits, factor: u8) -> Digits {
        [self.multiply(factor, low), self.multiply(factor, high)]
    }

    /// The product of a residue with t. It uses t² = t + u.
    pub fn times_t(self, [low, high]: Digits) -> Digits {
        [self.times_u(high), low ^ high]
    }

    /// The product of two residues.
    pub fn multiply_residues(self, a: Digits, [low, high]: Digits) -> Digits {
        add(self.scale(a, low), self.scale(self.times_t(a), high))
    }

    /// The inverse of a residue. Putting t + 1 for t gives its conjugate, and the product of the two is
    /// a single digit.
    pub fn invert_residue(self, residue @ [low, high]: Digits) -> Digits {
        let conjugate = [low ^ high, high];
        self.scale(conjugate, self.invert(self.multiply_residues(residue, conjugate)[0]))
    }

    /// The residue of the sum of these powers of t.
    pub fn sum_of_powers(self, exponents: impl Iterator<Item = usize>) -> Digits {
        let power = |exponent: usize| {
            (0..usize::BITS - exponent.leading_zeros()).rev().fold([1, 0], |[low, high], bit| {
                let (low, high) = (self.multiply(low, low), self.multiply(high, high));
                let square = [low ^ self.times_u(high), high];
                if exponent >> bit & 1 == 1 { self.times_t(square) } else { square }
            })
        };
        exponents.map(power).fold([0, 0], add)
    }
}

/// The digit u.
const U: u8 = 2;

/// Byte i of an entry is all ones if its index has bit i.
static BYTE_MASKS: [u64; 256] = {
    let (mut masks, mut index) = ([0; 256], 1usize);
    while index < 256 {
        masks[index] = masks[index & (index - 1)] | 0xff << (8 * index.trailing_zeros());
        index += 1;
    }
    masks
};

fn add(a: Digits, b: Digits) -> Digits {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

/// Writes a polynomial in u, of degree 8 at most, as a polynomial in t.
pub fn in_t(polynomial: u32) -> u32 {
    (0..9).rev().fold(0, |value, bit| value << 2 ^ value << 1 ^ (polynomial >> bit & 1))
}
