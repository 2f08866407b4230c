//! Measuring instructions and RAM under QEMU. A real loader needs none of this.

use cortex_m::peripheral::{SYST, syst::SystClkSource};

/// With `-icount shift=0`, an instruction takes one nanosecond. The board's clock has 25 MHz.
const INSTRUCTIONS_PER_TICK: u32 = 40;

/// The timer counts down from this.
const TOP: u32 = 0xff_ffff;

/// The result of `work`, and how many instructions it took.
pub fn count<T>(work: impl FnOnce() -> T) -> (T, u32) {
    // SAFETY: nothing else in this program uses the timer.
    let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(TOP);
    timer.clear_current();
    timer.enable_counter();
    let result = work();
    let ticks = TOP - SYST::get_current();
    assert!(!timer.has_wrapped());
    timer.disable_counter();
    (result, ticks * INSTRUCTIONS_PER_TICK)
}

/// The bytes of all statics, and of the stack at its deepest so far.
pub fn ram_used() -> usize {
    unsafe extern "C" {
        static _ram_start: u32;
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let (start, top) = (&raw const _ram_start, &raw const _stack_start);
    let mut deepest = &raw const _stack_end;
    // SAFETY: the search stays in RAM, because it ends at this function's own frame at the latest.
    while unsafe { deepest.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        deepest = deepest.wrapping_add(1);
    }
    (&raw const _stack_end).addr() - start.addr() + top.addr() - deepest.addr()
}
