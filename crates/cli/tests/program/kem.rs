//! `encapsulate` and `decapsulate`.

use crate::folder::Folder;

#[test]
fn both_sides_print_the_same_key() {
    for (set, raw) in [("multihfe3", ""), ("multihfe4", " --raw --scheme multihfe4")] {
        let folder = Folder::new();
        folder.ok(&format!("keygen --scheme {set} --out k{}", &raw[..raw.len().min(6)]));
        let sent = folder.ok(&format!("encapsulate --pub k.pub --out c{raw}"));
        assert_eq!(
            (sent.len(), &sent),
            (65, &folder.ok(&format!("decapsulate --key k.key c{raw}")))
        );
        folder.ok(&format!("pubkey --key k.key --out again{raw}"));
        assert_eq!(folder.read("again"), folder.read("k.pub"));
        for (file, kind) in [("k.key", "secret key"), ("k.pub", "public key"), ("c", "ciphertext")]
        {
            assert!(folder.ok(&format!("inspect {file}{raw}")).contains(kind));
        }
        assert!(folder.ok(&format!("speed --scheme {set} --json")).contains("decapsulate_us"));
    }
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::signed();
    for (set, stem) in [("multihfe3", "k"), ("multihfe3", "other"), ("multihfe4", "four")] {
        folder.ok(&format!("keygen --scheme {set} --out {stem}"));
    }
    folder.ok("encapsulate --pub k.pub --out c");
    folder.fails("decapsulate --key other.key c", 1, "c: the ciphertext is not valid");
    folder.fails("decapsulate --key four.key c", 2, "c: wrong parameter set");
    folder.fails("decapsulate --key k.key m.sig", 2, "expected a ciphertext");
    folder.fails("encapsulate --pub k.pub --out c", 2, "c: already exists");
    folder.fails(
        "encapsulate --pub k.pub --out k.pub --force",
        2,
        "would overwrite the public key",
    );
    folder.fails("encapsulate --pub k.pub --out -", 2, "--out needs a file");
    folder.fails("encapsulate --pub a.pub --out d", 2, "a.pub: redgemss128 is for signatures");
    folder.fails("sign --key k.key m", 2, "k.key: multihfe3 is for key encapsulation");
}
