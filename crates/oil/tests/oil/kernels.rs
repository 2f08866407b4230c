//! What UOV's own tests do not reach: systems with spare unknowns, and the whole AES stream.

use mqsig_kat::{small, uov::key_stream};
use oil::{
    Backend, Field, Stream,
    kernels::{Entries, solve},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

#[test]
fn the_stream_is_aes_in_counter_mode() {
    // Past 65,536 blocks, the counter's third byte changes.
    let (key, len) = (*b"a key, for tests", (1 << 20) + 5000);
    let expected = Vec::from_iter(key_stream(&key).take(len));
    for backend in Backend::available() {
        let mut bytes = vec![0; len];
        Stream::new(backend, &key, &[0; 16], len).write(&mut bytes);
        assert!(bytes == expected, "{backend}");
    }
}

#[test]
fn a_system_is_solved_exactly_if_it_has_full_rank() {
    let (mut rng, mut verdicts) = (StdRng::seed_from_u64(1), [0; 2]);
    for case in 0..300 {
        let field = [Field::Gf16, Field::Gf256][case % 2];
        let oracle = small::Field(field.order());
        let equations = field.per_byte() * rng.random_range(1..=if case % 10 < 4 { 80 } else { 6 });
        let unknowns = equations + rng.random_range(0..3);
        // Zeros and ones make missing pivots common.
        let bound = if case % 4 < 2 { 2 } else { field.order() };
        let mut column =
            |_| Vec::from_iter((0..equations).map(|_| rng.random_range(0..bound) as u8));
        let columns = Vec::from_iter((0..=unknowns).map(&mut column));
        let (packed, matrix) = (oracle.pack(&columns.concat()), &columns[..unknowns]);
        let full_rank = oracle.rank(matrix) == equations;
        verdicts[usize::from(full_rank)] += 1;
        for backend in Backend::available() {
            let entries = Entries::row(&packed, field.packed_len(equations), unknowns + 1);
            let mut solution = vec![0; unknowns];
            let mask = solve(field, backend, entries, &mut solution);
            assert_eq!(mask, if full_rank { u64::MAX } else { 0 }, "case {case} on {backend}");
            assert!(
                !full_rank || oracle.combine(&solution, matrix) == columns[unknowns],
                "case {case}"
            );
        }
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}
