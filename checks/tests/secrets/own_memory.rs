//! This process's memory, as a debugger or a cosmic ray sees it.

use std::{fs::File, ops::Range, os::unix::fs::FileExt};

pub struct OwnMemory(File);

impl OwnMemory {
    pub fn open() -> Self {
        Self(File::options().read(true).write(true).open("/proc/self/mem").unwrap())
    }

    pub fn read(&self, range: Range<usize>) -> Vec<u8> {
        let mut bytes = vec![0; range.len()];
        self.0.read_exact_at(&mut bytes, range.start as u64).unwrap();
        bytes
    }

    pub fn flip(&self, address: usize, bit: u8) {
        let byte = self.read(address..address + 1)[0] ^ 1 << bit;
        self.0.write_all_at(&[byte], address as u64).unwrap();
    }
}
