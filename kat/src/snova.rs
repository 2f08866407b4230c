//! SNOVA as a textbook would give it. It is slow and not constant-time. Tests compare the fast code with it.
//!
//! The public key is m square matrices Pⱼ, made of blocks of l × l elements. They vanish on the oil space, whose basis O
//! commutes with a fixed block S. A signature is a matrix U. Fixed *terms* mix the products Uᵀ·Sᵃ·Pⱼ·Sᵇ·U into sums, which
//! must equal the target.

use shake::{ExtendableOutput, Shake128};

use crate::{
    mayo::{add, nibbles},
    small::{Field, Matrix},
    uov::{hedged, shake256},
};

const GF16: Field = Field(16);

/// The numbers n, m, o, l and r of the authors' sets. With any others, mqsig hashes the numbers into the secret.
const PUBLISHED: [[u8; 5]; 9] = [
    [32, 5, 3, 4, 8],
    [31, 5, 4, 4, 6],
    [32, 5, 5, 4, 4],
    [42, 7, 4, 4, 8],
    [43, 7, 5, 4, 6],
    [44, 7, 6, 4, 5],
    [44, 6, 4, 5, 8],
    [45, 6, 5, 5, 6],
    [46, 6, 6, 5, 5],
];

/// A parameter set: m matrices of n × n blocks, with o oil block rows. A block has l rows, and U has r columns.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Parameters {
    pub n: usize,
    pub m: usize,
    pub o: usize,
    pub l: usize,
    pub r: usize,
}

/// The term A · Uᵀ·q(S)·Pⱼ·q′(S)·U · B.
struct Term {
    a: Matrix,
    b: Matrix,
    q: [Vec<u8>; 2],
}

/// A key pair.
pub struct Key {
    parameters: Parameters,
    seed: Vec<u8>,
    /// The matrix O, which is the secret T on top of an identity matrix.
    oil: Matrix,
    public: Vec<Matrix>,
    terms: Vec<Term>,
}

fn product(a: &Matrix, b: &Matrix) -> Matrix {
    a.iter().map(|row| GF16.combine(row, b)).collect()
}

fn sum(a: &Matrix, b: &Matrix) -> Matrix {
    a.iter().zip(b).map(|(a, b)| add(a, b)).collect()
}

fn transposed(a: &Matrix) -> Matrix {
    (0..a[0].len()).map(|column| a.iter().map(|row| row[column]).collect()).collect()
}

fn identity(size: usize) -> Matrix {
    (0..size).map(|i| (0..size).map(|j| u8::from(i == j)).collect()).collect()
}

fn rows(elements: &[u8], width: usize) -> Matrix {
    elements.chunks(width).map(<[u8]>::to_vec).collect()
}

/// The first `count` elements of SHAKE256 of `parts`.
fn hash(parts: &[&[u8]], count: usize) -> Vec<u8> {
    nibbles(shake256(parts, count)).take(count).collect()
}

impl Parameters {
    /// U, S·U, …, Sˡ⁻¹·U, where S is applied to every l rows.
    fn powers(self, u: Matrix) -> Vec<Matrix> {
        let entry = |i: usize, j: usize| if i + j == 8 { 9 } else { (8 - i - j) as u8 };
        let s = (0..self.l).map(|i| (0..self.l).map(|j| entry(i, j)).collect()).collect();
        let next = |u: &Matrix| {
            Some(u.chunks(self.l).flat_map(|band| product(&s, &band.to_vec())).collect())
        };
        std::iter::successors(Some(u), next).take(self.l).collect()
    }

    /// The polynomial in S with these coefficients.
    fn polynomial(self, coefficients: &[u8]) -> Matrix {
        let powers =
            Vec::from_iter(self.powers(identity(self.l)).iter().map(|power| power.concat()));
        rows(&GF16.combine(coefficients, &powers), self.l)
    }

    /// The places of a part of a matrix, block by block.
    fn by_blocks(
        self,
        [top, bottom]: [usize; 2],
        [left, right]: [usize; 2],
    ) -> Vec<(usize, usize)> {
        let (l, blocks) = (self.l, (top..bottom).flat_map(|i| (left..right).map(move |j| (i, j))));
        blocks.flat_map(|(i, j)| (0..l * l).map(move |k| (i * l + k / l, j * l + k % l))).collect()
    }

    fn terms(self) -> Vec<Term> {
        let Self { o, l, r, .. } = self;
        let count = o * r * (l + 2);
        let mut stream = hash(&[b"SNOVA_ABQ"], count * (r * r + r * l + 2 * l)).into_iter();
        let [a, b, q, q2] = [r * r, r * l, l, l]
            .map(|size| rows(&Vec::from_iter(stream.by_ref().take(count * size)), size));
        // Only where B is square, both matrices are made invertible.
        let mended = |mut matrix: Matrix| {
            for factor in 1..16 {
                if r == l && GF16.rank(&matrix) < l {
                    matrix = sum(&matrix, &self.polynomial(&[0, factor]));
                }
            }
            matrix
        };
        let term = |i: usize| Term {
            a: mended(rows(&a[i], r)),
            b: mended(rows(&b[i], l)),
            q: [q[i].clone(), q2[i].clone()],
        };
        (0..count).map(term).collect()
    }
}

impl Key {
    /// The key with this seed of 48 bytes.
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        let Parameters { n, m, o, l, .. } = parameters;
        let (v, (public_seed, secret_seed)) = (n - o, seed.split_at(16));
        let mut oil = [vec![vec![0; o * l]; v * l], identity(o * l)].concat();
        let numbers = [n, m, o, l, parameters.r].map(|number| number as u8);
        let custom = if PUBLISHED.contains(&numbers) { &[][..] } else { &numbers };
        let blocks = hash(&[secret_seed, custom], v * o * l);
        let elements = blocks.chunks(l).flat_map(|block| parameters.polynomial(block).concat());
        for ((i, j), element) in parameters.by_blocks([0, v], [0, o]).into_iter().zip(elements) {
            oil[i][j] = element;
        }

        // The stream has three parts of each matrix. The fourth must cancel what those give on the oil space.
        let mut stream = nibbles((0u64..).flat_map(|counter| {
            let mut piece = [0; 168];
            Shake128::digest_xof([public_seed, &counter.to_le_bytes()].concat(), &mut piece);
            piece
        }));
        let mut public = vec![vec![vec![0; n * l]; n * l]; m];
        for (down, across) in [([0, v], [0, v]), ([0, v], [v, n]), ([v, n], [0, v])] {
            for matrix in &mut public {
                for (i, j) in parameters.by_blocks(down, across) {
                    matrix[i][j] = stream.next().expect("it has no end");
                }
            }
        }
        for matrix in &mut public {
            let corner = product(&product(&transposed(&oil), matrix), &oil);
            matrix[v * l..]
                .iter_mut()
                .zip(corner)
                .for_each(|(row, corner)| row[v * l..].copy_from_slice(&corner));
        }
        Self { parameters, seed: seed.to_vec(), oil, public, terms: parameters.terms() }
    }

    /// The encoding of the public key.
    pub fn public_key(&self) -> Vec<u8> {
        let Parameters { n, o, .. } = self.parameters;
        let places = self.parameters.by_blocks([n - o, n], [n - o, n]);
        let corners =
            self.public.iter().flat_map(|matrix| places.iter().map(|&(i, j)| matrix[i][j]));
        [&self.seed[..16], &GF16.pack(&Vec::from_iter(corners))].concat()
    }

    /// The o sums, end to end, for the matrix U that `elements` lists row after row.
    pub fn sums(&self, elements: &[u8]) -> Vec<u8> {
        let Parameters { m, o, l, r, .. } = self.parameters;
        let powers = self.parameters.powers(rows(elements, r));
        // For each j and each a, the matrices Uᵀ·Sᵃ·Pⱼ·Sᵇ·U, with a row for each b.
        let pairs = Vec::from_iter(self.public.iter().map(|matrix| {
            let with_each = |left: Matrix| {
                Matrix::from_iter(powers.iter().map(|right| product(&left, right).concat()))
            };
            Vec::from_iter(powers.iter().map(|left| with_each(product(&transposed(left), matrix))))
        }));
        let mut sums = vec![vec![vec![0; l]; r]; o];
        for (i, terms) in self.terms.chunks(self.terms.len() / o).enumerate() {
            for (alpha, Term { a, b, q }) in terms.iter().enumerate() {
                let halves = Vec::from_iter(
                    pairs[(i + alpha) % m].iter().map(|pairs| GF16.combine(&q[1], pairs)),
                );
                let middle = rows(&GF16.combine(&q[0], &halves), r);
                sums[i] = sum(&sums[i], &product(&product(a, &middle), b));
            }
        }
        sums.concat().concat()
    }

    /// The ways to move U along the oil space. Each adds one column of O to one column of U.
    pub fn directions(&self) -> Matrix {
        let r = self.parameters.r;
        let direction = |index: usize| {
            let row = |row: &Vec<u8>| {
                Vec::from_iter((0..r).map(|c| row[index / r] * u8::from(c == index % r)))
            };
            self.oil.iter().flat_map(row).collect()
        };
        (0..self.oil[0].len() * r).map(direction).collect()
    }

    /// The salt of mqsig's own rule. The `hedge` is zero in deterministic signing.
    pub fn hedged_salt(&self, hedge: &[u8; 32], message: &[u8]) -> Vec<u8> {
        let Parameters { n, m, o, l, r } = self.parameters;
        let secret = [self.seed.clone(), shake256(&[&self.public_key()], 48)].concat();
        hedged([3, 3, 48, 16, n, m, o, r, l], hedge, &secret, &shake256(&[message], 64), 16)
    }

    /// The signature with this salt, and the counter of the attempt that found it.
    pub fn sign(&self, message: &[u8], salt: &[u8]) -> (Vec<u8>, u8) {
        let Parameters { n, o, l, r, .. } = self.parameters;
        let (digest, directions) = (shake256(&[message], 64), self.directions());
        let target = hash(&[&shake256(&[&self.public_key()], 48), &digest, salt], o * l * r);
        let attempt = |counter: u8| {
            let mut start = hash(&[&self.seed[16..], &digest, salt, &[counter]], (n - o) * l * r);
            start.resize(n * l * r, 0);
            // The sums are affine along the oil space.
            let value = self.sums(&start);
            let slopes =
                directions.iter().map(|direction| add(&self.sums(&add(&start, direction)), &value));
            let steps = GF16.solve_affine(
                &Vec::from_iter([value.clone()].into_iter().chain(slopes)),
                &target,
            )?;
            Some((
                [&GF16.pack(&add(&start, &GF16.combine(&steps, &directions))), salt].concat(),
                counter,
            ))
        };
        (1..255).find_map(attempt).expect("some system is not singular")
    }
}
