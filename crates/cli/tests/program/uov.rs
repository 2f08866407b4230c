//! What is particular to UOV in the program.

use crate::folder::Folder;

const RAW: &str = "--raw --scheme uov-is-pkc";

#[test]
fn keygen_tells_a_candidate_from_a_superseded_set() {
    let note = |set: &str| {
        let output = Folder::new().piped(&format!("keygen --scheme {set} --out a"), b"");
        String::from_utf8(output.stderr).unwrap()
    };
    let (candidate, superseded) = (note("uov-ip"), note("uov-ip-r2"));
    assert!(
        ["candidate", "not a standard", "unaudited", "thin"]
            .iter()
            .all(|it| candidate.contains(it))
    );
    assert!(
        superseded.contains("attacked") && superseded.contains("Do not protect"),
        "{superseded}"
    );
}

#[test]
fn an_expanded_key_works_wherever_its_seed_does() {
    let (folder, seed) = (Folder::new(), "07".repeat(32));
    folder.write("m", "message");
    folder.ok(&format!("keygen {RAW} --seed {seed} --out short"));
    folder.ok(&format!("keygen {RAW} --seed {seed} --expanded --out long"));
    assert_eq!([folder.read("short.key").len(), folder.read("long.key").len()], [32, 348_704]);
    for stem in ["short", "long"] {
        folder.ok(&format!("sign {RAW} --deterministic --key {stem}.key --out {stem}.sig m"));
    }
    assert_eq!(folder.read("short.sig"), folder.read("long.sig"));
    folder.ok(&format!("verify {RAW} --pub long.pub --sig long.sig m"));
    assert!(folder.ok(&format!("inspect {RAW} long.key")).contains("348704 bytes"));

    let mut damaged = folder.read("long.key");
    damaged[300_000] ^= 1;
    folder.write("long.key", damaged);
    folder.fails(&format!("sign {RAW} --key long.key m"), 2, "disagrees with its own seed");
    folder.fails("keygen --raw --scheme himq3 --expanded --out b", 2, "is for UOV");
}

#[test]
fn estimate_marks_what_is_second_hand() {
    let folder = Folder::new();
    let named = folder.ok("estimate --scheme uov-ip");
    let row = named.lines().find(|line| line.contains("key recovery of 2026")).unwrap();
    assert!(row.contains("144.7") && row.contains("second-hand"), "{row}");
    let custom = folder.ok("estimate --family uov --field 256 --n 40 --m 16");
    assert!(custom.contains("unassessed") && !custom.contains("second-hand"), "{custom}");
    folder.fails("estimate --family uov --field 31 --n 40 --m 16", 2, "16 or 256");
    folder.fails("estimate --family uov --field 16 --n 40", 2, "needs --m");
}
