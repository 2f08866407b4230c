//! An allocator that lets a thread watch its own blocks.

#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::RefCell,
    ops::Range,
};

pub type Observer = Box<dyn FnMut(&[Range<usize>])>;

/// What the watched work has done to the heap.
#[derive(Default)]
pub struct Record {
    pub live: Vec<Range<usize>>,
    /// Called with the live blocks after each allocation and each release. Freed blocks are then not searched.
    pub observer: Option<Observer>,
    /// A secret that is text, and so does not look random.
    pub text: Vec<u8>,
    /// Words that are no secret, however random they look.
    pub public: Vec<[u8; 8]>,
    /// The sizes of the blocks that held the text or something random-looking when they were freed.
    pub unwiped: Vec<usize>,
    pub freed: usize,
}

thread_local! {
    static RECORD: RefCell<Option<Record>> = const { RefCell::new(None) };
}

/// True for many random words, of bytes or of elements of GF(31), and false for counts, indices,
/// pointers and text.
fn looks_random(word: &[u8; 8]) -> bool {
    (!word.is_ascii() || word.iter().all(|&byte| byte < 31))
        && (0..8).all(|i| word[i] != 0 && word[i] != 0xff && !word[..i].contains(&word[i]))
}

/// The words of a named set. A key copies its numbers, and some constants of a binary field look random.
pub fn words_of(set: &'static mqsig::Set) -> Vec<[u8; 8]> {
    let words = std::ptr::from_ref(set).cast::<[u8; 8]>();
    // SAFETY: each word lies within the set. A named set is in the program's image, so its padding has values.
    (0..size_of_val(set) / 8).map(|index| unsafe { words.add(index).read_volatile() }).collect()
}

/// The record's own allocations find it borrowed, and go unrecorded.
fn with_record(action: impl FnOnce(&mut Record)) {
    let _ =
        RECORD.try_with(|cell| cell.try_borrow_mut().map(|mut record| record.as_mut().map(action)));
}

/// Records `work`. Its result outlives the record, so it may hold public values.
pub fn watch<T>(secret_text: &str, work: impl FnOnce() -> T) -> (T, Record) {
    resume(Record { text: secret_text.into(), ..Record::default() }, work)
}

/// Adds `work` to a record.
pub fn resume<T>(record: Record, work: impl FnOnce() -> T) -> (T, Record) {
    RECORD.set(Some(record));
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
        with_record(|record| {
            record.live.push(block.expose_provenance()..block.addr() + layout.size());
            record.observer.iter_mut().for_each(|observe| observe(&record.live));
        });
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        with_record(|record| {
            record.live.retain(|range| range.start != block.addr());
            record.freed += 1;
            if let Some(observe) = &mut record.observer {
                return observe(&record.live);
            }
            // SAFETY: the block is still allocated, and was zeroed at first. Reads are volatile,
            // because the program may have copied padding into it.
            let byte = |index: usize| unsafe { block.add(index).read_volatile() };
            let bytes: Vec<u8> = (0..layout.size()).map(byte).collect();
            if bytes
                .as_chunks()
                .0
                .iter()
                .any(|word| looks_random(word) && !record.public.contains(word))
                || bytes.windows(record.text.len()).any(|window| window == record.text)
            {
                record.unwiped.push(layout.size());
            }
        });
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}
