//! This process's memory, as a debugger sees it.

use std::{fs::File, ops::Range, os::unix::fs::FileExt};

pub struct OwnMemory(File);

impl OwnMemory {
    pub fn open() -> Self {
        Self(File::open("/proc/self/mem").unwrap())
    }

    pub fn read(&self, range: Range<usize>) -> Vec<u8> {
        let mut bytes = vec![0; range.len()];
        self.0.read_exact_at(&mut bytes, range.start as u64).unwrap();
        bytes
    }
}
