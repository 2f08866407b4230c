//! Maps over the small fields on each back end, against the textbook.

use gfq::{Backend, Engine, Field};
use mq::small::{AffineMap, LinearSystem, QuadraticMap, Shape};
use mqsig_kat::small::{self, Matrix, Stream};

/// GF(16) is left out, because it runs on the kernels of GF(256).
fn engines() -> impl Iterator<Item = (Engine, small::Field)> {
    let fields = [Field::Gf31, Field::Gf256].into_iter();
    fields.flat_map(|f| {
        Backend::available().map(move |b| (Engine::new(f, b), small::Field(f.order())))
    })
}

#[test]
fn evaluation_is_the_sum_of_all_terms() {
    for (engine, plain) in engines() {
        let mut stream = Stream::new(plain, &[]);
        for (n, m) in [(1, 1), (2, 255), (255, 1), (70, 3), (71, 65), (141, 17), (33, 129)] {
            let shape = Shape::new(engine.field(), n, m).unwrap();
            // The largest elements everywhere are the worst case for GF(31)'s sums.
            for worst in [false, true] {
                let mut draw = |len| if worst { vec![30; len] } else { stream.vector(len) };
                let (coefficients, x) = (draw(shape.coefficients()), [vec![1], draw(n)].concat());
                let products = (0..=n).flat_map(|j| (0..=j).map(move |i| (i, j)));
                let products = Vec::from_iter(products.map(|(i, j)| plain.multiply(x[i], x[j])));
                let rows = Matrix::from_iter(coefficients.chunks(m).map(Vec::from));
                let map = QuadraticMap::decode(shape, &plain.pack(&coefficients)).unwrap();
                assert_eq!(
                    *map.evaluate(engine.backend(), &x[1..]),
                    plain.combine(&products, &rows)
                );
                assert_eq!(map.encode(), plain.pack(&coefficients));

                let mut affine = AffineMap::zero(n, m);
                (0..=n).for_each(|j| affine.row_mut(j).copy_from_slice(&rows[j]));
                assert_eq!(*affine.apply(engine, &x[1..]), plain.combine(&x, &rows));
            }
        }
    }
}

#[test]
fn systems_are_solved_unless_they_are_singular() {
    for (engine, plain) in engines() {
        let (mut stream, mut verdicts) = (Stream::new(plain, &[]), [0; 2]);
        for size in (1..6).cycle().take(400).chain([15, 16, 31, 32, 33, 70]) {
            // Half of the entries are zero, so that pivots vanish.
            let mut row = |_| Vec::from_iter((0..size).map(|_| stream.any() * (stream.byte() & 1)));
            let (target, rows) = (row(0), Matrix::from_iter((0..size).map(&mut row)));
            let mut system = LinearSystem::new(engine, size, 1);
            rows.iter().enumerate().for_each(|(j, row)| system.set_row(j, row));
            system.set_target(0, &target);
            let solution = system.solve().then(|| system.solution(0).to_vec());
            assert_eq!(
                solution,
                plain.solve_affine(&[vec![vec![0; size]], rows].concat(), &target)
            );
            verdicts[usize::from(solution.is_some())] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 50));
    }
}
