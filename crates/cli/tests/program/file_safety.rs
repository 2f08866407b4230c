//! Every command that writes, run against generated folders.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File, Permissions},
    io,
    os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
    process::Stdio,
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::folder::Folder;

const CASES: u64 = 980;

/// The files that commands read. Every folder has them.
const INPUTS: [&str; 9] =
    ["a.key", "a.pub", "b.key", "kem.pub", "locked.key", "m", "n", "password", "r/f"];

/// The names that get something at random, or nothing.
const SLOTS: [&str; 9] =
    ["o", "d/o", "o.key", "o.pub", "m.sig", "n.sig", "mqsig.1", "mqsig-sign.1", "other"];

/// What a generated file holds.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Nothing,
    Signature,
    ManPage,
    LockedKey,
    Manifest,
    Precious,
}

/// A command, with `@` for the path under test.
struct Writer {
    line: &'static str,
    paths: &'static [&'static str],
    /// Its outputs, given the path and the names of all man pages.
    outputs: fn(&str, &[String]) -> Vec<String>,
    reads: &'static [&'static str],
    may_replace: &'static [Holds],
    /// What each output must contain.
    mark: &'static str,
    /// Whether its first output is secret.
    has_secret: bool,
}

const ANY_FILE: &[&str] =
    &["o", "o", "o", "d/o", "m.sig", "a.key", "a.pub", "kem.pub", "m", "password"];

const SIGN: Writer = Writer {
    line: "sign --key a.key --out @ m",
    paths: ANY_FILE,
    outputs: |path, _| vec![path.into()],
    reads: &["a.key", "m"],
    may_replace: &[Holds::Nothing, Holds::Signature],
    mark: "SIGNATURE-----",
    has_secret: false,
};

const EXPORT: Writer = Writer {
    line: "export --pub a.pub --message m --format json --out @",
    reads: &["a.pub", "m"],
    may_replace: &[],
    mark: "\"equations\"",
    ..SIGN
};

const WRITERS: [Writer; 14] = [
    EXPORT,
    Writer {
        line: "export --key locked.key --password-file password --no-password --format json --out @",
        reads: &["locked.key", "password"],
        mark: "\"S\"",
        has_secret: true,
        ..EXPORT
    },
    Writer {
        line: "convert --to pem --out @ a.pub",
        reads: &["a.pub"],
        mark: "PUBLIC KEY-----",
        ..EXPORT
    },
    Writer {
        line: "convert --to pem --out @ a.key",
        reads: &["a.key"],
        mark: "PRIVATE KEY-----",
        has_secret: true,
        ..EXPORT
    },
    // It has no --force, and the one file that it replaces is the key that it has read.
    Writer {
        line: "password --remove --password-file password --key @",
        paths: &["locked.key", "o", "o", "d/o"],
        reads: &["password"],
        may_replace: &[Holds::LockedKey],
        mark: "PRIVATE KEY-----",
        has_secret: true,
        ..SIGN
    },
    Writer {
        line: "release sign --key a.key --name app --version 2 --out @ r",
        paths: &["o", "o", "o", "d/o", "m.sig", "a.key", "r/f", "r/new"],
        reads: &["a.key", "r/f"],
        may_replace: &[Holds::Nothing, Holds::Manifest],
        mark: "\"payloadType\"",
        ..SIGN
    },
    // It has no --force either.
    Writer {
        line: "release cosign --key b.key --name app --version 1 --manifest @ r",
        paths: &["o", "o", "d/o", "manifest", "b.key"],
        reads: &["b.key", "r/f"],
        may_replace: &[Holds::Manifest],
        mark: "},\n",
        ..SIGN
    },
    SIGN,
    Writer {
        line: "sign --key a.key @ n",
        paths: &["m"],
        outputs: |path, _| vec![format!("{path}.sig"), "n.sig".into()],
        reads: &["a.key", "m", "n"],
        ..SIGN
    },
    Writer {
        line: "ring sign --key a.key --member a.pub --out @ m",
        reads: &["a.key", "a.pub", "m"],
        ..SIGN
    },
    Writer {
        line: "pubkey --key a.key --out @",
        reads: &["a.key"],
        may_replace: &[],
        mark: "PUBLIC KEY-----",
        ..SIGN
    },
    Writer {
        line: "encapsulate --pub kem.pub --out @",
        reads: &["kem.pub"],
        may_replace: &[],
        mark: "CIPHERTEXT-----",
        ..SIGN
    },
    Writer {
        line: "keygen --family tts --field 16 --vinegar 6 --layers 3,3 --out @",
        paths: &["o", "o", "o", "a", "d/o"],
        outputs: |stem, _| vec![format!("{stem}.key"), format!("{stem}.pub")],
        reads: &[],
        may_replace: &[],
        mark: " KEY-----",
        has_secret: true,
    },
    Writer {
        line: "man --out @",
        paths: &[".", ".", "d", "o"],
        outputs: |folder, pages| pages.iter().map(|page| format!("{folder}/{page}")).collect(),
        reads: &[],
        may_replace: &[Holds::Nothing, Holds::ManPage],
        mark: ".TH mqsig",
        has_secret: false,
    },
];

/// What a name in a folder stands for. Links are not followed.
#[derive(PartialEq)]
struct Entry {
    inode: u64,
    mode: u32,
    /// Only a regular file has them.
    contents: Option<Vec<u8>>,
}

fn entries(folder: &Path) -> BTreeMap<PathBuf, Entry> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let found = path.symlink_metadata().unwrap();
        if found.is_dir() {
            all.extend(entries(&path));
        }
        let contents = found.is_file().then(|| fs::read(&path).unwrap());
        all.insert(path, Entry { inode: found.ino(), mode: found.mode(), contents });
    }
    all
}

fn spell(rng: &mut StdRng, folder: &Folder, name: &str) -> String {
    match rng.random_range(0..16) {
        0 => format!("{name}/"),
        1 => format!("{name}/."),
        2 => format!("{name}/../{name}"),
        3 => format!("none/../{name}"),
        4 => format!(".//{name}"),
        5 => format!("d/../{name}"),
        6 => format!("here/{name}"),
        7 => folder.path(name).to_str().unwrap().into(),
        _ => name.into(),
    }
}

/// Fills the slots, and returns the reading ends of the FIFOs among them.
fn generate(rng: &mut StdRng, folder: &Folder, samples: &[(Holds, Vec<u8>)]) -> Vec<File> {
    fs::create_dir(folder.path("d")).unwrap();
    folder.link(".", "here");
    let (names, mut fifos) = ([&INPUTS[..], &SLOTS].concat(), Vec::new());
    for slot in SLOTS {
        let (path, other) = (folder.path(slot), names.choose(rng).unwrap());
        match rng.random_range(0..16) {
            0..5 => {
                folder.write(slot, &samples.choose(rng).unwrap().1);
                let mode = *[0o400, 0o600, 0o644, 0o666, 0o777].choose(rng).unwrap();
                fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
            }
            5..8 => folder.link(&spell(rng, folder, other), slot),
            8 if folder.path(other).is_file() => fs::hard_link(folder.path(other), path).unwrap(),
            9 => fs::create_dir(path).unwrap(),
            10 => {
                folder.fifo(slot);
                let no_waiting = rustix::fs::OFlags::NONBLOCK.bits() as i32;
                fifos.push(File::options().read(true).custom_flags(no_waiting).open(path).unwrap());
            }
            _ => {}
        }
    }
    fifos
}

/// Whether the command succeeded.
fn run(folder: &Folder, umask: u32, line: &str, fifos: &mut [File]) -> bool {
    let mut shell = folder.shell(&format!("umask {umask:o}"), line);
    let mut child = shell.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    loop {
        fifos.iter_mut().for_each(|fifo| _ = io::copy(fifo, &mut io::sink()));
        if let Some(status) = child.try_wait().unwrap() {
            assert!(matches!(status.code(), Some(0 | 2)), "{line}: {status}");
            return status.success();
        }
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn only_the_named_outputs_change_and_only_as_the_rules_allow() {
    let source = Folder::new();
    source.ok("man --out .");
    let pages: Vec<String> = entries(&source.path(""))
        .keys()
        .map(|page| page.file_name().unwrap().to_str().unwrap().into())
        .collect();
    fs::create_dir(source.path("r")).unwrap();
    ["m", "n", "password", "r/f"].iter().for_each(|name| source.write(name, name));
    source.ok("keygen --family tts --field 16 --vinegar 6 --layers 3,3 --out a");
    source.write("locked.key", source.read("a.key"));
    source.encrypt("locked.key", "password", 2);
    source.ok("keygen --scheme multihfe3 --out kem");
    source.ok("sign --key a.key m");
    source.ok("keygen --out b");
    source.ok("release sign --key a.key --name app --version 1 --out manifest r");
    source.ok("release sign --key b.key --name app --version 3 --out other-manifest r");
    let samples = [
        (Holds::Manifest, source.read("manifest")),
        (Holds::Precious, source.read("other-manifest")),
        (Holds::Nothing, Vec::new()),
        (Holds::Signature, source.read("m.sig")),
        (Holds::ManPage, source.read("mqsig.1")),
        (Holds::LockedKey, source.read("locked.key")),
        (Holds::Precious, b"Notes\n".to_vec()),
        (Holds::Precious, [b"Notes\n".to_vec(), source.read("m.sig")].concat()),
        (Holds::Precious, source.read("kem.key")),
    ];

    let mut seen = BTreeSet::new();
    for seed in 0..CASES {
        let (rng, folder) = (&mut StdRng::seed_from_u64(seed), Folder::new());
        fs::create_dir(folder.path("r")).unwrap();
        INPUTS.iter().chain(&["manifest"]).for_each(|name| folder.write(name, source.read(name)));
        let mut fifos = generate(rng, &folder, &samples);
        let writer = &WRITERS[seed as usize % WRITERS.len()];
        let name = writer.paths.choose(rng).unwrap();
        let (path, force) = (
            spell(rng, &folder, name),
            rng.random_bool(0.5)
                && !writer.line.starts_with("password")
                && !writer.line.contains("cosign"),
        );
        let umask = *[0o000, 0o022, 0o027, 0o077].choose(rng).unwrap();
        let line =
            writer.line.replace('@', &format!("'{path}'")) + if force { " --force" } else { "" };
        let case = format!("seed {seed}: {line}");

        let root = folder.path("").canonicalize().unwrap();
        let before = entries(&root);
        let succeeded = run(&folder, umask, &line, &mut fifos);
        let after = entries(&root);
        seen.insert((writer.line, force, succeeded));
        if !succeeded {
            assert!(before == after, "{case}: failed, but changed a file");
            continue;
        }

        // The system says where each output leads, so this shares no logic with the program.
        let outputs = (writer.outputs)(&path, &pages);
        let outputs: Vec<_> =
            outputs.iter().map(|out| root.join(out).canonicalize().expect(&case)).collect();
        for path in before.keys().chain(after.keys()) {
            let (old, new) = (before.get(path), after.get(path));
            let case = format!("{case}: {}", path.display());
            if !outputs.contains(path) || old.is_some_and(|old| old.contents.is_none()) {
                assert!(old == new, "{case}: changed, and is not an output file");
                continue;
            }
            assert!(
                !writer.reads.iter().any(|input| root.join(input) == *path),
                "{case}: is an input"
            );
            if let Some(old) = old.filter(|_| !force) {
                let sample = samples.iter().find(|sample| Some(&sample.1) == old.contents.as_ref());
                let holds = sample.map_or(Holds::Precious, |sample| sample.0);
                assert!(writer.may_replace.contains(&holds), "{case}: was precious");
            }
            let new = new.unwrap();
            let text = String::from_utf8_lossy(new.contents.as_ref().unwrap());
            assert!(text.contains(writer.mark) && old != Some(new), "{case}: was not written");
            let is_secret = writer.has_secret && *path == outputs[0];
            assert!(is_secret || !text.contains("PRIVATE KEY-----"), "{case}");
            let allowed = if is_secret { 0o600 } else { 0o666 } & !umask;
            assert_eq!(new.mode & 0o7777 & !allowed, 0, "{case}: is too open");
        }
    }
    // Each command both succeeded and failed, with and without --force if it has that.
    assert_eq!(seen.len(), 4 * WRITERS.len() - 4, "{seen:?}");
}
