//! From a seed to the matrix O, and from that to the public key.

use alloc::vec::Vec;

use simd::{Backend, Buffer, secret};

use crate::{
    PUBLIC_SEED_LEN, Parameters, PublicKey, elements, hash,
    products::Columns,
    public_matrices::PublicMatrices,
    registers::{AddProducts, WritePowers},
    sets::PUBLISHED,
    small::{self, Small},
};

pub struct Trapdoor {
    pub parameters: Parameters,
    pub seed: Buffer<u8>,
    /// O, cut into *tiles* of eight columns. Each tile lists all its rows.
    pub tiles: Buffer<u32>,
}

impl Trapdoor {
    pub fn new(parameters: Parameters, backend: Backend, given: &[u8]) -> Self {
        let (l, o, height) = (parameters.block(), parameters.oil(), parameters.height());
        let mut seed = Buffer::zeroed(given.len());
        seed.copy_from_slice(given);
        // Public: it starts the public key.
        secret::declassify(&mut seed[..PUBLIC_SEED_LEN]);
        let mut hashed = Buffer::zeroed((parameters.vinegar_height() * o).div_ceil(2));
        // Two sets that differ only in m would share T and P11, and the sum of their public keys would be linear in T.
        // No two published sets have the same n, o and l. Any other set hashes its numbers too.
        let numbers = [parameters.n(), parameters.matrices(), o, l, parameters.vectors()]
            .map(|number| number as u8);
        let numbers = if PUBLISHED.contains(&&parameters) { &[][..] } else { &numbers };
        hash(&[&seed[PUBLIC_SEED_LEN..], numbers], &mut hashed);

        // Row p of a polynomial in S is its coefficients times the matrix whose row a is row p of Sᵃ.
        let mut powers = Buffer::zeroed(l * l);
        powers[..l].iter_mut().zip(0..).for_each(|(row, column)| *row = 1 << (4 * column));
        backend.run(WritePowers { l, height: l, powers: &mut powers });
        let row_makers: [Small; 8] = core::array::from_fn(|p| {
            core::array::from_fn(|a| *powers.get(a * l + p).unwrap_or(&0))
        });

        // A block's last columns can spill into the next tile, so one tile is spare.
        let len = parameters.oil_height().div_ceil(8) * height;
        let (mut tiles, mut coefficients) =
            (Buffer::<u32>::zeroed(len + height), elements::of(&hashed));
        let mut put = |row: usize, column: usize, run: u32| {
            let (place, run) = (column / 8 * height + row, u64::from(run) << (column % 8 * 4));
            tiles[place] |= run as u32;
            tiles[place + height] |= (run >> 32) as u32;
        };
        let mut polynomials = Buffer::zeroed(parameters.vinegar() * o);
        polynomials.fill_with(|| coefficients.take(l));
        let mut runs = Buffer::zeroed(polynomials.len());
        for (p, maker) in row_makers[..l].iter().enumerate() {
            runs.fill(0);
            backend.run(AddProducts { tall: &polynomials, small: &maker[..l], sums: &mut runs });
            for (row, runs) in runs.chunks_exact(o).enumerate() {
                runs.iter()
                    .enumerate()
                    .for_each(|(column, &run)| put(row * l + p, column * l, run));
            }
        }
        (0..parameters.oil_height())
            .for_each(|column| put(parameters.vinegar_height() + column, column, 1));
        let mut kept = Buffer::zeroed(len);
        kept.copy_from_slice(&tiles[..len]);
        Self { parameters, seed, tiles: kept }
    }

    /// The public matrices, with zeros in their lower right corners.
    pub fn matrices(&self, backend: Backend) -> PublicMatrices {
        let seed = self.seed.first_chunk().expect("it is longer");
        PublicMatrices::new(&self.parameters, backend, seed, &[])
    }

    /// Each corner is Oᵀ·Pⱼ·O for [`Self::matrices`]. Adding it to Pⱼ adds it to that product too, which gives zero.
    pub fn public_key(&self, backend: Backend, matrices: &PublicMatrices) -> PublicKey {
        let parameters = self.parameters;
        let (l, o) = (parameters.block(), parameters.oil());
        let columns = Columns::new(backend, &self.tiles, [parameters.height(), 8, o * l]);
        let corners = &columns.finish(matrices.side, &columns.times(matrices.band()));

        let mut bytes = Buffer::zeroed(parameters.public_key_len());
        bytes[..PUBLIC_SEED_LEN].copy_from_slice(&self.seed[..PUBLIC_SEED_LEN]);
        let bands =
            (0..parameters.matrices()).flat_map(|matrix| (0..o).map(move |row| (matrix, row * l)));
        let runs = bands.flat_map(|(matrix, top)| {
            (0..o).flat_map(move |block| {
                (top..top + l).map(move |row| corners.read(matrix, [row, block * l], l))
            })
        });
        elements::write(runs, l, &mut bytes[PUBLIC_SEED_LEN..]);
        // Public: it is the public key.
        secret::declassify(&mut bytes);
        PublicKey::new(parameters, &bytes)
    }

    /// Adds O·X to the rows of U, where X has the rows `oil`.
    pub fn add_oil(&self, backend: Backend, oil: &[u32], rows: &mut [u32]) {
        for (tall, small) in self.tiles.chunks_exact(self.parameters.height()).zip(oil.chunks(8)) {
            backend.run(AddProducts { tall, small, sums: rows });
        }
    }

    /// The rows of T, with one element in each byte.
    pub fn to_rows(&self) -> Vec<Vec<u8>> {
        let (parameters, height) = (self.parameters, self.parameters.height());
        let element =
            |row, column| small::element(self.tiles[column / 8 * height + row], column % 8) as u8;
        let row =
            |row: usize| (0..parameters.oil_height()).map(|column| element(row, column)).collect();
        (0..parameters.vinegar_height()).map(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_custom_set_shares_no_secret_with_its_neighbours() {
        let secret = |m| {
            Trapdoor::new(Parameters::new(32, m, 3, 4, 8).unwrap(), Backend::detect(), &[7; 48])
                .to_rows()
        };
        assert!(secret(5) != secret(6) && secret(6) != secret(7));
    }
}
