//! `ring sign` and `ring verify`.

use std::fs;

use crate::folder::Folder;

/// Holds what [`Folder::signed`] does, and the key pairs 0, 1, … in the folder `r`.
fn with_members(set: &str, count: usize) -> Folder {
    let folder = Folder::signed();
    fs::create_dir(folder.path("r")).unwrap();
    (0..count).for_each(|stem| _ = folder.ok(&format!("keygen --scheme {set} --out r/{stem}")));
    folder
}

#[test]
fn a_member_signs_for_the_ring_in_any_order() {
    let folder = with_members("redgemss128", 3);
    for construction in ["chain", "sum"] {
        folder.ok(&format!("ring sign --key r/1.key --member r --construction {construction} m"));
        let verify = format!("ring verify --construction {construction}");
        let verdict =
            folder.ok(&format!("{verify} --member r/2.pub --member r/0.pub --member r/1.pub m"));
        assert_eq!(verdict, format!("m: the ring signature is valid ({construction} of 3)\n"));
        assert!(folder.ok("inspect m.sig").contains(&format!("{construction} ring signature")));
        folder.fails(&format!("{verify} --member r --sig m.sig a.pub"), 1, "is not valid");
        folder.fails(&format!("{verify} --member r --member a.pub m"), 1, "ring of 3, not of 4");
        let warning = folder.piped(&format!("{verify} --member r m"), b"").stderr;
        assert_eq!(String::from_utf8(warning).unwrap().contains("forged"), construction == "sum");
    }
    folder.fails("ring verify --member r --construction chain m", 1, "is a sum and not a chain");
    let alone = folder.piped("ring sign --key a.key --member a.pub m", b"").stderr;
    assert!(String::from_utf8(alone).unwrap().contains("hides nobody"));
    let piped = folder.piped("ring sign --key r/0.key --member r -", b"message").stdout;
    assert!(piped.starts_with(b"-----BEGIN MQSIG REDGEMSS128 CHAIN RING SIGNATURE"));
    assert!(folder.piped("ring verify --member r --sig - m", &piped).status.success());
}

#[test]
fn a_member_s_file_may_end_in_capitals() {
    let folder = with_members("redgemss128", 3);
    fs::rename(folder.path("r/1.pub"), folder.path("r/K.PUB")).unwrap();
    fs::rename(folder.path("r/2.pub"), folder.path("r/l.Pub")).unwrap();
    folder.ok("ring sign --key r/0.key --member r m");
    assert!(folder.ok("ring verify --member r m").contains("of 3"));
}

#[test]
fn raw_signatures_show_their_construction_by_their_length() {
    let (folder, raw) = (Folder::new(), "--raw --scheme ringrainbow5");
    folder.write("m", "message");
    ["a", "b"].iter().for_each(|stem| _ = folder.ok(&format!("keygen {raw} --out {stem}")));
    for (construction, len) in [("sum", 2 * 79), ("chain", 43 + 2 * 79)] {
        folder
            .ok(&format!("ring sign {raw} --key a.key --member . --construction {construction} m"));
        assert_eq!(folder.read("m.sig").len(), len);
        let verify = format!("ring verify {raw} --member . m --construction");
        assert!(folder.ok(&format!("{verify} {construction}")).contains(construction));
        let other = if construction == "sum" { "chain" } else { "sum" };
        folder.fails(&format!("{verify} {other}"), 1, &format!("is a {construction}"));
    }
}

#[test]
fn both_commands_refuse_each_bad_ring() {
    let folder = with_members("ttsq16n64", 6);
    fs::create_dir(folder.path("empty")).unwrap();
    let sign = "ring sign --key r/0.key --construction sum";
    folder.ok(&format!("{sign} --member r/0.pub --member r/1.pub m"));
    for command in [sign, "ring verify --construction sum"] {
        let refuses =
            |members: &str, words: &str| folder.fails(&format!("{command}{members} m"), 2, words);
        refuses("", "the ring is empty");
        refuses(" --member empty", "the ring is empty");
        refuses(" --member r/0.pub --member empty", "empty: has no .pub file");
        refuses(
            " --member r/0.pub --member ./r/0.pub",
            "r/0.pub and ./r/0.pub: a key is listed twice",
        );
        refuses(" --member r/0.pub --member a.pub", "a.pub: the ring has keys of different sets");
        refuses(" --member r", "a sum ring of ttsq16n64 has at most 5");
        refuses(" --member r/0.key", "r/0.key: wrong kind of file");
    }
    folder.fails(&format!("{sign} --member r/1.pub m"), 2, "r/0.key: the signer is not a member");
    folder.fails(
        "ring sign --key r/0.key --member r --out r/1.pub --force m",
        2,
        "would overwrite",
    );
    folder.fails("ring sign --key r/0.key --member r --out a.key m", 2, "already exists");
    folder.fails("verify --pub r/0.pub m", 2, "found a sum ring signature");
    folder.ok("sign --key a.key m");
    folder.fails("ring verify --member a.pub m", 2, "expected a ring signature");
}
