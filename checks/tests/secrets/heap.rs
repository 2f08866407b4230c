//! An allocator that lets a thread watch its own blocks.

#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::RefCell,
    ops::Range,
};

/// What the watched work has done to the heap.
#[derive(Default)]
pub struct Record {
    pub live: Vec<Range<usize>>,
    /// A secret that is text, and so does not look random.
    text: Vec<u8>,
    /// The sizes of the blocks that held the text or something random-looking when they were freed.
    pub unwiped: Vec<usize>,
    pub freed: usize,
}

thread_local! {
    static RECORD: RefCell<Option<Record>> = const { RefCell::new(None) };
}

/// True for many random words, of bytes or of elements of GF(31), and false for counts, indices,
/// pointers and text.
pub fn looks_random(word: &[u8; 8]) -> bool {
    (!word.is_ascii() || word.iter().all(|&byte| byte < 31))
        && (0..8).all(|i| word[i] != 0 && word[i] != 0xff && !word[..i].contains(&word[i]))
}

/// The record's own allocations find it borrowed, and go unrecorded.
pub fn with_record(action: impl FnOnce(&mut Record)) {
    let _ =
        RECORD.try_with(|cell| cell.try_borrow_mut().map(|mut record| record.as_mut().map(action)));
}

/// Records `work`. Its result outlives the record, so it may hold public values.
pub fn watch<T>(secret_text: &str, work: impl FnOnce() -> T) -> (T, Record) {
    RECORD.set(Some(Record { text: secret_text.into(), ..Record::default() }));
    let result = work();
    (result, RECORD.take().unwrap())
}

struct Watching;

#[global_allocator]
static ALLOCATOR: Watching = Watching;

// SAFETY: every block comes from the system allocator and goes back to it. The default `realloc`
// allocates, copies and frees, so growing a vector is seen too.
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on. Zeros keep old contents out of the record.
        let block = unsafe { System.alloc_zeroed(layout) };
        with_record(|record| record.live.push(block.addr()..block.addr() + layout.size()));
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        with_record(|record| {
            // SAFETY: the block is still allocated, and was zeroed at first. Reads are volatile,
            // because the program may have copied padding into it.
            let byte = |index: usize| unsafe { block.add(index).read_volatile() };
            let bytes: Vec<u8> = (0..layout.size()).map(byte).collect();
            if bytes.as_chunks().0.iter().any(looks_random)
                || bytes.windows(record.text.len()).any(|window| window == record.text)
            {
                record.unwiped.push(layout.size());
            }
            record.live.retain(|range| range.start != block.addr());
            record.freed += 1;
        });
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}
