//! The operations that move bytes between vectors, against their definitions.

use simd::{Backend, Kernel, Simd, Vector};

fn bytes<S: Simd>(vector: S::Vector) -> Vec<u8> {
    let mut bytes = vec![0; 8 * S::LANES];
    vector.store_bytes(&mut bytes);
    bytes
}

/// Eight rows, each as long as the widest vector.
struct Check([[u8; 64]; 8]);

impl Kernel for Check {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let (rows, width) = (self.0, 8 * S::LANES);
        let vectors = rows.map(|row| simd.load_bytes(&row));

        for (i, row) in simd.transpose_lane_bytes(vectors).into_iter().enumerate() {
            let expected = (0..width).map(|place| rows[place % 8][place / 8 * 8 + i]);
            assert_eq!(bytes::<S>(row), Vec::from_iter(expected));
        }

        assert_eq!(bytes::<S>(simd.repeat_block(&rows[0])), rows[0][..16].repeat(width / 16));
        for step in [1, 7, 13] {
            let indices: [u8; 64] = std::array::from_fn(|i| (step * i % 17) as u8);
            let indices = indices.map(|index| if index < 16 { index } else { 0x80 + step as u8 });
            let entry = |i: usize| rows[0][i / 16 * 16..][..16].get(usize::from(indices[i]));
            let expected = Vec::from_iter((0..width).map(|i| entry(i).copied().unwrap_or(0)));
            assert_eq!(bytes::<S>(simd.look_up(vectors[0], simd.load_bytes(&indices))), expected);
        }
        for index in 0..16 {
            let only: [u8; 64] = std::array::from_fn(|i| rows[0][i] * u8::from(i % 16 == index));
            let spread =
                simd.spread_in_blocks(simd.load_bytes(&only), simd.load_bytes(&[index as u8; 64]));
            let expected = Vec::from_iter((0..width).map(|i| rows[0][i / 16 * 16 + index]));
            assert_eq!(bytes::<S>(spread), expected);
        }

        let joined = [&rows[0][..width], &rows[1][..width]].concat();
        for (parity, half) in simd.unzip_bytes([vectors[0], vectors[1]]).into_iter().enumerate() {
            let expected = joined.iter().copied().skip(parity).step_by(2);
            assert_eq!(bytes::<S>(half), Vec::from_iter(expected));
        }

        let row = rows.as_flattened();
        assert_eq!(bytes::<S>(simd.load_window::<0>(row)), row[..width]);
        assert_eq!(bytes::<S>(simd.load_window::<5>(row)), row[5..][..width]);
        assert_eq!(bytes::<S>(simd.load_window::<16>(row)), row[16..][..width]);

        let zipped = simd.zip_bytes([vectors[0], vectors[1]]).map(bytes::<S>).concat();
        assert_eq!(zipped, Vec::from_iter((0..2 * width).map(|place| rows[place % 2][place / 2])));

        // Map i rotates a byte by i bits.
        let images = (0..8).map(|i| 0x8040_2010_0804_0201u64.rotate_right(8 * i));
        let mut tables = vec![0; 8 * S::BYTE_MAP_WORDS];
        for (index, images) in Vec::from_iter(images).chunks(S::LANES).enumerate() {
            simd.byte_maps(simd.load(images), &mut tables[index * S::LANES * S::BYTE_MAP_WORDS..]);
        }
        let words = simd.map_bytes_to_words(&tables, &rows[0]).map(bytes::<S>).concat();
        let expected = (0..8 * width).map(|place| rows[0][place / 8].rotate_left(place as u32 % 8));
        assert_eq!(words, Vec::from_iter(expected));
    }
}

#[test]
fn every_byte_lands_in_its_place() {
    // A byte cannot name all 512 places, so one run tells the rows apart and one the columns.
    let by_row = std::array::from_fn(|row| [0xf8 | row as u8; 64]);
    let by_column = [std::array::from_fn(|column| 3 * column as u8); 8];
    for backend in Backend::available() {
        backend.run(Check(by_row));
        backend.run(Check(by_column));
    }
}
