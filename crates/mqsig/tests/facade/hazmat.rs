//! The public map can be put together again from what `hazmat` shows.

use hfev::{Element, Input, Output, ParameterSet};
use mqsig::{
    AnySigningKey, Backend, Design, Set,
    gfq::{Field, Scalar},
    hazmat::{self, HfevMaps, SmallFieldMaps},
    kem::AnyDecapsulationKey,
    mq::{Bits, small},
    signature::Keypair,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

fn key(set: &Set) -> AnySigningKey {
    AnySigningKey::from_seed(set, &vec![7; set.seed_len()]).unwrap()
}

/// T(F(S(`input`))), by the formula in the documentation.
fn hfev_value<P: ParameterSet>(maps: &HfevMaps<'_, Element<P>>, input: &Bits) -> Bits {
    let set = maps.parameters();
    let (n, point) = (set.field().degree(), maps.s().apply(Backend::PORTABLE, input));
    let x = Element::<P>::from_low_bits(&point.0);
    let vinegar = Vec::from_iter((0..set.vinegar()).filter(|i| point.word_at(n + i) & 1 == 1));

    let mut value = Element::ZERO;
    for exponent in (0..=set.degree()).rev() {
        value = value * x + maps.coefficient(exponent);
    }
    for &i in &vinegar {
        for k in 0..=set.degree().ilog2() as usize {
            value += maps.vinegar_linear(k, i) * x.frobenius(k);
        }
        for &j in vinegar.iter().filter(|&&j| j >= i) {
            value += maps.vinegar_quadratic(i, j);
        }
    }
    let image = maps.t().apply(Backend::PORTABLE, &Bits::from_words(value.words()));
    image.slice(0, set.shape().equations())
}

fn unit(index: usize) -> Bits {
    Bits::default().append(index, &Bits::from_words(&[1]))
}

#[test]
fn every_coefficient_of_an_hfev_key_follows_from_its_trapdoor() {
    type Toy = hfev::Hfev<128, 17, 67, 4, 5, 2>;
    let key = hfev::SigningKey::<Toy>::from_seed(&[7; 16]).unwrap();
    let (maps, public) = (HfevMaps::from(&key), key.verifying_key());
    let at = |input: Bits| Output::<Toy>::from_low_bits(&hfev_value(&maps, &input));
    let (constant, count) = (at(Bits::default()), Input::<Toy>::LEN);
    assert_eq!(public.map().constant(), constant);
    let linear = Vec::from_iter((0..count).map(|i| at(unit(i)) ^ constant));
    for j in 0..count {
        assert_eq!(public.map().coefficient(j, j), linear[j]);
        for i in 0..j {
            let polar = at(unit(i) ^ unit(j)) ^ linear[i] ^ linear[j] ^ constant;
            assert_eq!(public.map().coefficient(i, j), polar, "({i}, {j})");
        }
    }
}

#[test]
fn the_facade_shows_the_trapdoors_of_hfev_s_variants() {
    fn check<P: ParameterSet>(set: &Set) {
        let (key, mut rng) = (key(set), StdRng::seed_from_u64(1));
        let maps = hazmat::hfev_maps(&key).unwrap();
        assert!(maps.typed::<hfev::Gemss256>().is_none());
        assert!(hazmat::small_field_maps(&key).is_none());
        let (maps, public) = (maps.typed::<P>().unwrap(), key.verifying_key());
        let map = public.quadratic_map().unwrap();
        for _ in 0..8 {
            let input = Bits(rng.random()).slice(0, map.shape().variables());
            assert_eq!(hfev_value(&maps, &input), map.evaluate(Backend::detect(), &input), "{set}");
        }
    }
    check::<hfev::RedGemss192>("redgemss192".parse().unwrap());
    check::<hfev::Gemss128>("sparsegemss128".parse().unwrap());
    check::<hfev::Gemss128>("projectedgemss128".parse().unwrap());
    let even_degree = Set::custom("toy", Design::new(128, 16, 31, 4, 4, 2)).unwrap();
    check::<hfev::Hfev<128, 16, 31, 4, 4, 2>>(&even_degree);
}

fn check_small<const Q: usize>(maps: SmallFieldMaps<'_>, public: &small::QuadraticMap) {
    let (maps, mut rng) = (maps.typed::<Q>().unwrap(), StdRng::seed_from_u64(1));
    let (outer, inner, field) = (maps.public_shape(), maps.central_shape(), Scalar::<Q>::FIELD);
    let sum = |terms: &mut dyn Iterator<Item = Scalar<Q>>| terms.fold(Scalar::ZERO, |a, b| a + b);
    // Each vector starts with the constant 1.
    let vector = |len: usize, coordinate: &mut dyn FnMut(usize) -> Scalar<Q>| {
        Vec::from_iter([Scalar::ONE].into_iter().chain((0..len).map(coordinate)))
    };
    let input =
        vector(outer.variables(), &mut |_| Scalar::new(rng.random_range(0..Q) as u8).unwrap());
    let x = vector(inner.variables(), &mut |k| {
        sum(&mut input.iter().enumerate().map(|(j, &s)| s * maps.s(j, k)))
    });
    let y = vector(inner.equations(), &mut |k| {
        sum(&mut (0..x.len()).map(|j| x[j] * sum(&mut (0..=j).map(|i| x[i] * maps.f(i, j, k)))))
    });
    let value = vector(outer.equations(), &mut |k| {
        sum(&mut y.iter().enumerate().map(|(j, &y)| y * maps.t(j, k)))
    });
    let stored = |v: &[Scalar<Q>]| Vec::from_iter(v[1..].iter().map(|x| field.element(x.number())));
    assert_eq!(*public.evaluate(Backend::detect(), &stored(&input)), stored(&value));
}

#[test]
fn small_field_keys_follow_from_their_trapdoors() {
    for name in ["rainbowq16n64", "ttsq31n56", "himq3f", "hmfevq256n39", "hmfevq31n44", "3icp"] {
        let key = key(name.parse().unwrap());
        assert!(hazmat::hfev_maps(&key).is_none());
        let (maps, public) = (hazmat::small_field_maps(&key).unwrap(), key.verifying_key());
        let check = match maps.public_shape().field() {
            Field::Gf16 => check_small::<16>,
            Field::Gf31 => check_small::<31>,
            Field::Gf256 => check_small::<256>,
        };
        check(maps, public.small_field_map().unwrap());
    }
    let key = AnyDecapsulationKey::from_seed(mqsig::kem::SETS[0], &[7; 32]).unwrap();
    assert!(hazmat::decapsulation_maps(&key).typed::<16>().is_none());
    check_small::<31>(hazmat::decapsulation_maps(&key), key.encapsulation_key().small_field_map());
}

/// The manual's example of a signature that anyone can alter.
#[test]
fn one_3icp_key_has_a_centre_of_symmetry() {
    let has_centre = |last: u8| {
        let seed = [&[0; 31][..], &[last]].concat();
        let public =
            AnySigningKey::from_seed("3icp".parse().unwrap(), &seed).unwrap().verifying_key();
        let map = public.small_field_map().unwrap();
        let (count, equations) = (map.shape().variables(), map.shape().equations());
        // Each derivative of each equation is affine. They have a common zero unless they span 1.
        let derivative = |(i, k): (usize, usize)| {
            let term =
                |j: usize| u32::from(map.coefficient(i, j)[k]) * if i == j { 2 } else { 1 } % 31;
            Vec::from_iter((0..=count).map(term))
        };
        let mut rows = Vec::from_iter(
            (1..=count).flat_map(|i| (0..equations).map(move |k| (i, k))).map(derivative),
        );
        for column in 1..=count {
            let pivot = rows.iter().find(|row| row[column] != 0).unwrap().clone();
            for row in &mut rows {
                let factor = 31 - row[column];
                row.iter_mut()
                    .zip(&pivot)
                    .for_each(|(x, p)| *x = (*x * pivot[column] + factor * p) % 31);
            }
        }
        rows.iter().all(|row| row[0] == 0)
    };
    assert_eq!([has_centre(0x1a), has_centre(0x1b)], [false, true]);
}
