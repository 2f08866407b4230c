//! The rules for overwriting hold however a path is spelled, and wherever a link leads.

use std::{
    fs::{self, File, Permissions},
    os::unix::fs::{MetadataExt, PermissionsExt, chown},
};

use crate::folder::{Folder, NOBODY, check_failure};

const KEYGEN: &str = "keygen --scheme redgemss128 --out k";

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().mode() & 0o7777
}

#[test]
fn no_spelling_reaches_a_key() {
    let folder = Folder::signed();
    folder.ok("keygen --scheme multihfe3 --out k");
    fs::create_dir(folder.path("d")).unwrap();
    folder.link("a.key", "soft");
    folder.link("a.key/", "slash");
    fs::hard_link(folder.path("a.key"), folder.path("hard")).unwrap();
    let spellings = [
        ("a.key/", "Not a directory"),
        ("a.key/.", "Not a directory"),
        ("a.key//", "Not a directory"),
        ("a.key/../a.key", "Not a directory"),
        ("soft/", "Not a directory"),
        ("slash", "Not a directory"),
        ("new/", "names a folder"),
        ("d/..", "is a folder"),
    ];
    for command in ["sign m", "ring sign --member a.pub m", "pubkey"] {
        for force in ["", " --force"] {
            let same =
                ["d/../a.key", "soft", "hard"].map(|out| (out, "the output would overwrite"));
            for (out, cause) in spellings.into_iter().chain(same) {
                let line = format!("{command} --key a.key --out {out}{force}");
                folder.fails(&line, 2, &format!("{out}: {cause}"));
            }
        }
    }
    for (out, cause) in spellings {
        folder.fails(&format!("encapsulate --pub k.pub --out {out}"), 2, cause);
    }
    fs::hard_link(folder.path("m"), folder.path("twin")).unwrap();
    folder.fails("sign --key a.key --out twin --force m", 2, "would overwrite the message");
}

#[test]
fn text_around_a_signature_is_kept() {
    let folder = Folder::signed();
    for sign in ["sign --key a.key", "ring sign --key a.key --member a.pub"] {
        let signature = folder.ok(&format!("{sign} --out - m"));
        let line = format!("{sign} --out notes.txt m");
        for notes in [format!("Notes\n{signature}"), format!("{signature}Notes\n")] {
            folder.write("notes.txt", notes);
            folder.fails(
                &line,
                2,
                "notes.txt: already exists; use --force to overwrite it (it holds",
            );
        }
        folder.ok(&format!("{line} --force"));
        // An editor's habits are not contents.
        folder.write("notes.txt", format!("\u{feff}\n{signature}\n").replace('\n', "\r\n"));
        folder.ok(&line);
        assert!(folder.read("notes.txt").starts_with(b"-----BEGIN"));
    }
}

#[test]
fn a_raw_signature_is_told_by_its_length() {
    let (folder, raw) = (Folder::new(), "--raw --scheme ttsq16n64");
    folder.write("m", "message");
    folder.ok(&format!("keygen {raw} --out a"));
    folder.ok(&format!("keygen {raw} --out b"));
    folder.ok(&format!("sign {raw} --key a.key m"));
    folder.ok(&format!("sign {raw} --key b.key m"));
    folder.ok(&format!("verify {raw} --pub b.pub m"));
    // This set's keys have that length too, and a link does not make one a signature.
    folder.link("b.key", "link.sig");
    folder.fails(&format!("sign {raw} --key a.key --out link.sig m"), 2, "already exists");
}

#[test]
fn man_replaces_only_man_pages() {
    let folder = Folder::signed();
    folder.write("mqsig-verify.1", "Notes\n.TH is the title\n");
    folder.fails("man --out .", 2, "mqsig-verify.1: already exists");
    folder.ok("man --out . --force");
    let page = folder.read("mqsig-verify.1");
    folder.write("mqsig-verify.1", &page[..100]);
    folder.ok("man --out ./");
    assert_eq!(folder.read("mqsig-verify.1"), page);
    fs::remove_file(folder.path("mqsig.1")).unwrap();
    folder.link("a.key", "mqsig.1");
    folder.fails("man --out .", 2, "(it is not a man page)");
    folder.fails("man --out m", 2, "m: Not a directory");
}

#[test]
fn a_dangling_link_is_followed_only_by_force() {
    let folder = Folder::signed();
    folder.link("target", "link");
    folder.fails("sign --key a.key --out link m", 2, "link: already exists");
    assert!(folder.after("umask 022", "sign --key a.key --out link --force m").status.success());
    assert!(folder.path("link").is_symlink());
    assert_eq!((folder.read("target"), mode(&folder, "target")), (folder.read("m.sig"), 0o644));
    folder.link("loop", "loop");
    folder.fails("sign --key a.key --out loop --force m", 2, "loop: Too many levels");
}

#[test]
fn a_link_to_a_log_that_is_being_written_adds_to_it() {
    let folder = Folder::signed();
    folder.link("log", "link");
    for flags in ["--force >>log", ">>log", "--force 2>>log"] {
        folder.write("log", "earlier\n");
        assert!(
            folder
                .after(":", &format!("sign --scheme redgemss128 --key a.key --out link m {flags}"))
                .status
                .success()
        );
        assert_eq!(folder.read("log"), [b"earlier\n".to_vec(), folder.read("m.sig")].concat());
    }
    folder.link("log", "k.key");
    let before = folder.snapshot();
    let log = File::options().append(true).open(folder.path("log")).unwrap();
    let output = folder.command(&format!("{KEYGEN} --force")).stdout(log).output().unwrap();
    check_failure(&output, 2, "k.key: is not a regular file");
    assert!(folder.snapshot() == before);
}

#[test]
fn two_outputs_are_never_one_file() {
    let folder = Folder::signed();
    folder.link("k.key", "k.pub");
    folder.fails(&format!("{KEYGEN} --force"), 2, "k.key: is the same file as k.pub");
    folder.write("k.key", "old");
    folder.fails(&format!("{KEYGEN} --force"), 2, "k.key: is the same file as k.pub");

    folder.write("x", "another message");
    folder.link("m.sig", "x.sig");
    folder.fails("sign --key a.key m x", 2, "x.sig: is also the signature file of m");
    folder.ok("sign --key a.key m ./m");

    folder.link("mqsig.1", "mqsig-list.1");
    folder.fails("man --out . --force", 2, "mqsig.1: is the same file as ./mqsig-list.1");
}

#[test]
fn a_new_file_is_no_more_open_than_the_old_one_or_the_umask() {
    let folder = Folder::signed();
    for (old, umask, new) in [(0o4777, "027", 0o640), (0o600, "022", 0o600), (0o664, "002", 0o664)]
    {
        fs::set_permissions(folder.path("m.sig"), Permissions::from_mode(old)).unwrap();
        assert!(folder.after(&format!("umask {umask}"), "sign --key a.key m").status.success());
        assert_eq!(mode(&folder, "m.sig"), new);
    }
}

#[test]
fn a_new_secret_key_belongs_to_whoever_made_it() {
    let folder = Folder::new();
    folder.ok(KEYGEN);
    let owner = |name: &str| folder.path(name).metadata().unwrap().uid();
    let me = owner("k.key");
    if ["k.key", "k.pub"].iter().any(|name| chown(folder.path(name), Some(NOBODY), None).is_err()) {
        return crate::folder::skip("only root can give a file away");
    }
    folder.ok(&format!("{KEYGEN} --force"));
    assert_eq!((owner("k.key"), owner("k.pub")), (me, NOBODY));
}

#[test]
fn the_longest_names_work() {
    let (folder, stem) = (Folder::new(), "n".repeat(251));
    folder.write(&stem, "message");
    for _ in 0..2 {
        folder.ok(&format!("keygen --scheme redgemss128 --out {stem} --force"));
        folder.ok(&format!("sign --key {stem}.key {stem}"));
        folder.ok(&format!("verify --pub {stem}.pub {stem}"));
    }
    folder.fails(&format!("keygen --scheme redgemss128 --out {stem}n"), 2, "File name too long");
}

#[test]
fn a_key_is_spared_when_it_comes_through_a_pipe_or_takes_standard_output() {
    let folder = Folder::signed();
    let before = folder.snapshot();
    for command in ["pubkey", "sign m", "ring sign --member a.pub m"] {
        let piped =
            folder.piped(&format!("{command} --key - --out a.key --force"), &folder.read("a.key"));
        check_failure(&piped, 2, "a.key: the output would overwrite the secret key");
        let added = folder.after("exec >>a.key", &format!("{command} --key a.key --out -"));
        check_failure(&added, 2, "standard output: the output would be added to the secret key");
    }
    assert!(folder.snapshot() == before);
}

#[test]
fn a_missing_input_is_named_before_its_output() {
    let folder = Folder::signed();
    folder.fails("sign --key a.key none/m", 2, "none/m: No such file");
    folder.fails("ring sign --key a.key --member a.pub none/m", 2, "none/m: No such file");
}
