//! Threads share one expansion of a key. This is a program of its own, because it watches the whole heap.

use mqsig::{DualModeFgemss128, SigningKey};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn threads_expand_a_fresh_key_once() {
    // Its expansion takes 18 MB.
    let key = SigningKey::<DualModeFgemss128>::try_from(&[7; 16][..]).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    assert_eq!(pool.install(|| key.par_sign_batch(&["a", "b", "c", "d"])).unwrap().len(), 4);
    assert!(HEAP.peak_usage() < 32 << 20, "{} bytes", HEAP.peak_usage());
}
