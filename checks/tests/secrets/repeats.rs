//! Two different signatures never share their vinegar, because that would give the key away.

use mqsig::{
    AnySignature, AnySigningKey, Set,
    signature::{MultipartSigner, Signer, hazmat::PrehashSigner},
};
use mqsig_checks::{is_oil, key, vinegar::Vinegar};

/// Each differs from a named set or from its neighbour in one number. All have one name.
const CUSTOM: [&str; 19] = [
    "mayo n=88 m=80 oil=8 vectors=10 round=2",
    "mayo n=90 m=80 oil=8 vectors=10",
    "mayo n=88 m=78 oil=8 vectors=10",
    "mayo n=88 m=80 oil=9 vectors=10",
    "mayo n=89 m=80 oil=9 vectors=10",
    "mayo n=88 m=80 oil=8 vectors=11",
    "mayo level=192 n=88 m=80 oil=8 vectors=10",
    "mayo level=256 n=88 m=80 oil=8 vectors=10",
    "snova n=33 m=5 oil=3 block=4 vectors=8",
    "snova n=32 m=6 oil=3 block=4 vectors=8",
    "snova n=32 m=5 oil=4 block=4 vectors=8",
    "snova n=32 m=5 oil=3 block=2 vectors=8",
    "snova n=32 m=5 oil=3 block=4 vectors=7",
    "uov field=16 n=40 m=8",
    "uov field=16 n=40 m=8 compact=true",
    "uov field=256 n=40 m=8",
    "uov field=256 n=41 m=8",
    "uov field=256 n=41 m=9",
    "uov field=256 n=119 m=44",
];

fn deterministic(set: &Set) -> AnySigningKey {
    AnySigningKey::from_seed(set, &vec![7; set.seed_len()]).unwrap().deterministic()
}

#[test]
fn one_seed_and_one_message_give_unrelated_vinegar_in_any_two_sets() {
    let named = Set::all().iter().map(|&&set| set).filter(is_oil);
    let signed =
        named.chain(CUSTOM.map(|numbers| Set::define("custom", numbers).unwrap())).map(|set| {
            let key = deterministic(&set);
            (set.definition(), Vinegar::of(&key, key.sign(b"message").as_ref()))
        });
    let signed = Vec::from_iter(signed);
    for (set, vinegar) in &signed {
        for (other_set, other) in &signed {
            assert_eq!(vinegar.is_related_to(other), set == other_set, "{set} and {other_set}");
        }
    }
}

/// Equal signatures show nothing that one of them does not.
#[test]
fn sets_with_the_same_equations_give_the_same_signature() {
    for (name, numbers) in [
        ("mayo1", "mayo n=88 m=80 oil=8 vectors=10"),
        ("snova-i-k", "snova level=1 n=32 m=5 oil=3 block=4 vectors=8"),
        ("uov-ip", "uov level=1 field=256 n=119 m=45"),
    ] {
        let sets = [Set::find(name).unwrap(), &Set::define("other", numbers).unwrap()];
        let [named, custom] = sets.map(|set| deterministic(set).sign(b"message").to_vec());
        assert_eq!(named, custom, "{name}");
    }
}

#[test]
fn by_default_every_way_to_sign_gives_new_vinegar_each_time() {
    for set in ["mayo1", "mayo2-r2", "snova-i-k", "uov-is", "uov-ip-pkc"]
        .map(|name| Set::find(name).unwrap())
    {
        let mut stream = set.hasher();
        stream.update(b"message");
        let every_way = |key: &AnySigningKey| -> Vec<AnySignature> {
            let mut signatures = key.sign_batch(&[b"message"; 2]).unwrap();
            signatures.extend([key.sign(b"message"), key.multipart_sign(&[b"mes", b"sage"])]);
            signatures.extend(key.sign_stream(&stream));
            signatures.extend(key.sign_prehash(&stream.clone().finalize()));
            signatures
        };
        let key = key(set, 1);
        let repeated = every_way(&key.clone().deterministic());
        assert!(repeated.len() >= 5 && repeated.iter().all(|each| *each == repeated[0]), "{set}");

        let all = [every_way(&key), every_way(&key), repeated[..1].to_vec()].concat();
        let all = Vec::from_iter(all.iter().map(|signature| Vinegar::of(&key, signature.as_ref())));
        for (index, vinegar) in all.iter().enumerate() {
            assert!(
                !all[..index].iter().any(|other| other.is_related_to(vinegar)),
                "{set}: {index}"
            );
        }
    }
}
