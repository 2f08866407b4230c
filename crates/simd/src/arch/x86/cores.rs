//! Recognising what is fast on a CPU. No feature flag states a speed, so this goes by vendor and family.

use core::{
    arch::x86_64::{__cpuid_count, CpuidResult},
    sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed},
};

/// See [`crate::Backend::favours_byte_maps`]. The CPU must have AVX2, or the answer means nothing.
pub fn favours_byte_maps() -> bool {
    // Tests on the software model of AVX-512, and under Valgrind, must reach the code that `true`
    // selects.
    if cfg!(any(mqsig_model_avx512, mqsig_valgrind)) {
        return true;
    }
    // An SGX enclave may not run CPUID.
    if cfg!(target_env = "sgx") {
        return false;
    }
    // CPUID is slow in a virtual machine, so the answer is kept: 0 is unknown, 1 is no, and 2 is yes.
    static ANSWER: AtomicU8 = AtomicU8::new(0);
    if ANSWER.load(Relaxed) == 0 {
        let (vendor, features) = (cpuid(0, 0), cpuid(7, 0));
        let amd = vendor.ebx.to_le_bytes() == *b"Auth";
        // Intel added GFNI with Ice Lake. It added SERIALIZE with Alder Lake, which has the quicker
        // multiplier. So GFNI without SERIALIZE marks the Ice Lake family.
        let (gfni, serialize) = (features.ecx >> 8 & 1 == 1, features.edx >> 14 & 1 == 1);
        ANSWER.store(1 + u8::from(amd || (gfni && !serialize)), Relaxed);
    }
    ANSWER.load(Relaxed) == 2
}

/// See [`crate::Backend::fast_cache_bytes`].
pub fn fast_cache_bytes() -> Option<usize> {
    if cfg!(target_env = "sgx") {
        return None;
    }
    const UNKNOWN: usize = usize::MAX;
    static ANSWER: AtomicUsize = AtomicUsize::new(UNKNOWN);
    if ANSWER.load(Relaxed) == UNKNOWN {
        ANSWER.store(intel_l2_bytes().unwrap_or(0), Relaxed);
    }
    Some(ANSWER.load(Relaxed)).filter(|&bytes| bytes > 0)
}

/// Leaf 4 describes one cache in each subleaf, and gives each factor of its size less one.
fn intel_l2_bytes() -> Option<usize> {
    let vendor = cpuid(0, 0);
    if vendor.ebx.to_le_bytes() != *b"Genu" || vendor.eax < 4 {
        return None;
    }
    let cache = (0..4).map(|index| cpuid(4, index)).find(|cache| cache.eax >> 5 & 7 == 2)?;
    let [ways, partitions, line, sets] =
        [cache.ebx >> 22, cache.ebx >> 12 & 0x3ff, cache.ebx & 0xfff, cache.ecx]
            .map(|field| field as usize + 1);
    (ways * partitions * line).checked_mul(sets)
}

#[allow(unused_unsafe, reason = "the intrinsic is unsafe in the oldest supported compiler")]
fn cpuid(leaf: u32, subleaf: u32) -> CpuidResult {
    // SAFETY: every x86-64 CPU has CPUID, and it accepts any leaf.
    unsafe { __cpuid_count(leaf, subleaf) }
}
