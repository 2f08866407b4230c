//! Damaging a process's heap, as a cosmic ray would.
//!
//! Nothing here knows how a key is laid out, so a strike may hit a pointer or a length. Each one therefore
//! happens in a child process, which may crash.

#![allow(unsafe_code)]

use std::{
    io::{self, PipeWriter, Read},
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    ptr,
};

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

/// Flips one bit of one of the `blocks`, and returns its address and its mask. A small block is as likely as
/// a large one. Half of the strikes prefer a byte that is not zero, because many blocks are mostly padding.
pub fn flip_a_bit(blocks: &[Range<usize>], rng: &mut StdRng) -> (usize, u8) {
    let (block, tries) = (blocks.choose(rng).unwrap(), if rng.random() { 16 } else { 1 });
    let places = Vec::from_iter((0..tries).map(|_| rng.random_range(block.clone())));
    let place = *places.iter().find(|&&place| read(place) != 0).unwrap_or(&places[0]);
    let mask = 1 << rng.random_range(0..8);
    write(place, read(place) ^ mask);
    (place, mask)
}

/// Sets to zero one place in the `blocks` that holds one of the `seeds`.
pub fn zero_a_seed(blocks: &[Range<usize>], seeds: &[Vec<u8>], rng: &mut StdRng) {
    let mut copies = Vec::new();
    for (block, seed) in blocks.iter().flat_map(|block| seeds.iter().map(move |seed| (block, seed)))
    {
        let places = block.clone().map(|start| start..start + seed.len());
        let inside = places.take_while(|place| place.end <= block.end);
        copies.extend(inside.filter(|place| place.clone().map(read).eq(seed.iter().copied())));
    }
    copies.choose(rng).expect("a key holds its seed").clone().for_each(|place| write(place, 0));
}

fn read(place: usize) -> u8 {
    // SAFETY: the place is in a live block of this thread, which the allocator exposed and zeroed.
    unsafe { ptr::with_exposed_provenance::<u8>(place).read_volatile() }
}

fn write(place: usize, byte: u8) {
    // SAFETY: the place is in a live block. This breaks its owner's invariants on purpose, and runs only
    // in a child whose crash is expected.
    unsafe { ptr::with_exposed_provenance_mut::<u8>(place).write_volatile(byte) }
}

/// Runs `work` in a copy of this process, and returns what it wrote before it ended or crashed.
pub fn in_a_child(work: impl FnOnce(&mut PipeWriter)) -> Vec<u8> {
    let (mut reader, mut writer) = io::pipe().unwrap();
    // SAFETY: the child only computes, allocates and writes to its pipe. The C library keeps its allocator
    // usable across a fork. The child leaves by `_exit`, so it runs nothing of the parent's.
    let child = unsafe {
        let child = libc::fork();
        if child == 0 {
            // A damaged length must not take the machine's memory or time, or fill its disk and its log.
            for (resource, most) in
                [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_CPU, 10), (libc::RLIMIT_DATA, 1 << 30)]
            {
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most });
            }
            libc::alarm(60);
            libc::close(libc::STDERR_FILENO);
            let _ = catch_unwind(AssertUnwindSafe(|| work(&mut writer)));
            libc::_exit(0);
        }
        child
    };
    assert!(child > 0, "{}", io::Error::last_os_error());
    drop(writer);
    let mut output = Vec::new();
    reader.read_to_end(&mut output).unwrap();
    // SAFETY: the status may be null.
    unsafe { libc::waitpid(child, ptr::null_mut(), 0) };
    output
}
