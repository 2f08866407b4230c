//! `export`.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use crate::{
    folder::{Folder, TOY},
    polynomials::{Field, from_json, multiply_modulo, parse, satisfies},
};

/// A set of each family and field, and the bytes that come before the elements in its signatures.
const FAMILIES: [(&str, usize); 15] = [
    (TOY, 0),
    ("--degree 17 --n 23 --delta 4 --vinegar 4 --iterations 1 --projection 2", 0),
    ("--degree 9 --n 23 --delta 3 --vinegar 4 --iterations 1 --salted", 32),
    ("--family rainbow --field 31 --vinegar 6 --layers 3,4", 0),
    ("--family tts --field 16 --vinegar 6 --layers 3,4", 0),
    ("--family himq3 --field 256 --vinegar 7 --layers 3,3,2", 0),
    ("--family hmfev --field 31 --unknowns 2 --degree 5 --vinegar 4", 0),
    ("--family 3icp --degree 5", 0),
    ("--family uov --field 16 --n 20 --m 8", 0),
    ("--family uov --field 256 --n 9 --m 4 --compact", 0),
    ("--family mayo --n 20 --m 16 --oil 4 --vectors 4 --round 2", 0),
    ("--family mayo --n 20 --m 16 --oil 4 --vectors 4", 0),
    // The authors' own table of exponents.
    ("--family mayo --n 14 --m 18 --oil 4 --vectors 5", 0),
    ("--family snova --n 8 --m 3 --oil 2 --block 2 --vectors 3", 0),
    ("--family snova --n 6 --m 2 --oil 2 --block 3 --vectors 3", 0),
];

fn with_key(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.write("m", "message");
    folder.ok(&format!("keygen {flags} --out a"));
    folder
}

fn size(system: &Value) -> (Field, usize) {
    (
        Field(system["field"].as_u64().unwrap() as u32),
        system["variables"].as_u64().unwrap() as usize,
    )
}

#[test]
fn a_real_signature_solves_the_system_of_its_message_in_every_format() {
    for (flags, salt_len) in FAMILIES {
        let folder = with_key(flags);
        folder.ok("sign --key a.key m");
        folder.ok("convert --to raw --out raw.sig m.sig");
        let line =
            |format: &str| format!("export --pub a.pub --message m --sig m.sig --format {format}");
        let system = folder.json(&line("json"));
        let ((field, variables), equations) = (size(&system), from_json(&system["equations"]));
        let point = field.unpack(&folder.read("raw.sig")[salt_len..], variables);
        assert_eq!(field.evaluate(&equations, &point), vec![0; equations.len()], "{flags}");
        let other = Vec::from_iter(point.iter().map(|&x| field.add(x, 1)));
        assert_ne!(field.evaluate(&equations, &other), vec![0; equations.len()], "{flags}");

        for (format, holds) in [
            ("sage", true),
            ("magma", true),
            ("singular", true),
            ("msolve", matches!(field.0, 2 | 31)),
            ("anf", field.0 == 2),
        ] {
            match holds {
                true => assert!(
                    parse(format, &folder.ok(&line(format))) == equations,
                    "{flags}: {format}"
                ),
                false => folder.fails(
                    &line(format),
                    2,
                    &format!("cannot hold equations over GF({})", field.0),
                ),
            }
        }
        if field.0 == 2 {
            let cnf = folder.ok(&line("cnf"));
            assert!(satisfies(&cnf, &point) && !satisfies(&cnf, &other), "{flags}");
        }
    }
}

#[test]
fn the_trapdoor_gives_the_public_map() {
    let rng = &mut StdRng::seed_from_u64(0);
    for flags in FAMILIES
        .map(|family| family.0)
        .into_iter()
        .chain(["--family multihfe --unknowns 3 --degree 3"])
    {
        let folder = with_key(flags);
        let (public, secret) = (
            folder.json("export --pub a.pub --format json"),
            folder.json("export --key a.key --format json"),
        );
        let ((field, variables), equations) = (size(&public), from_json(&public["equations"]));
        let mut point = Vec::from_iter((0..variables).map(|_| rng.random_range(0..field.0)));
        let mut expected = if let Some(rows) = secret["O"].as_array() {
            let (vinegar, oil) = point.split_at_mut(rows.len());
            for (x, row) in vinegar.iter_mut().zip(rows) {
                let column = Value::from_iter(
                    row.as_array().unwrap().iter().map(|entry| vec![entry.clone()]),
                );
                *x = field.apply(oil, &column)[0];
            }
            vec![0; equations.len()]
        } else {
            compose(field, &secret, &point)
        };
        expected.truncate(equations.len());
        assert_eq!(field.evaluate(&equations, &point), expected, "{flags}");
    }
}

/// T(F(S(point))).
fn compose(field: Field, secret: &Value, point: &[u32]) -> Vec<u32> {
    // Over the larger fields, the first row of a matrix is a constant.
    let apply = |name: &str, vector: &[u32]| {
        let mut vector = [if field.0 == 2 { &[] } else { &[1][..] }, vector].concat();
        vector.resize(secret[name].as_array().unwrap().len(), 0);
        field.apply(&vector, &secret[name])
    };
    let input = apply("S", point);
    if field.0 != 2 {
        return apply("T", &field.evaluate(&from_json(&secret["F"]), &input));
    }
    let list = |value: &Value| serde_json::from_value::<Vec<u32>>(value.clone()).unwrap();
    let number = |bits: &[u32]| bits.iter().rev().fold(0, |number, bit| 2 * number + bit);
    let modulus: u32 = list(&secret["F"]["modulus"]).iter().map(|exponent| 1 << exponent).sum();
    let (x, vinegar) = input.split_at(modulus.ilog2() as usize);
    let value = secret["F"]["terms"].as_array().unwrap().iter().fold(0, |sum, term| {
        let start = list(&term["vinegar"])
            .iter()
            .fold(number(&list(&term["coefficient"])), |c, &i| c * vinegar[i as usize]);
        sum ^ (0..term["exponent"].as_u64().unwrap())
            .fold(start, |c, _| multiply_modulo(c, number(x), modulus))
    });
    apply("T", &Field(2).unpack(&value.to_le_bytes(), x.len()))
}

#[test]
fn what_has_no_system_is_refused_with_the_cause() {
    let folder = Folder::signed();
    folder.ok("keygen --out mayo");
    folder.ok("keygen --scheme multihfe3 --out kem");
    folder.write("dual.pub", [0; 512]);
    let refuses =
        |flags: &str, words: &str| folder.fails(&format!("export --out o {flags}"), 2, words);
    refuses("--pub a.pub --message m --format anf", "needs one iteration");
    refuses("--pub mayo.pub --message m --format json", "give one with --sig");
    refuses("--pub mayo.pub --message m --sig m.sig --format json", "wrong parameter set");
    refuses("--pub kem.pub --message m --format json", "not for signatures");
    refuses("--pub mayo.pub --format cnf", "cannot hold equations over GF(16)");
    refuses("--key a.key --format cnf", "cannot hold a trapdoor");
    refuses("--pub a.key --format json", "found a secret key");
    refuses("--raw --scheme dualmodefgemss128 --pub dual.pub --format json", "only a hash");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "writes hundreds of megabytes, which is slow without optimisation"]
fn the_largest_gemss_key_is_exported_in_64_mib() {
    let folder = with_key("--scheme gemss256");
    for format in ["sage", "singular", "cnf", "json"] {
        // The limit is on address space, which is more than the memory that is used.
        let output = folder.after(
            "ulimit -v 65536",
            &format!("export --pub a.pub --format {format} --out o --force"),
        );
        assert!(output.status.success(), "{output:?}");
        assert!(folder.path("o").metadata().unwrap().len() > 64 << 20, "{format}");
    }
}
