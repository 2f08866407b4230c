//! The named signature sets.

use std::{
    ffi::{CStr, CString, c_char},
    ptr,
};

use mqsig::Set;
use once_cell::race::OnceBox;

use crate::{
    Failure, MQSIG_NULL_POINTER, MQSIG_UNKNOWN_SET, Status,
    boundary::{hand_out, object},
};

/// A parameter set: a scheme with all its numbers fixed. It lives for ever.
pub struct NamedSet {
    pub(crate) set: &'static Set,
    name: CString,
    status: CString,
    attack: CString,
}

fn named_sets() -> &'static [NamedSet] {
    // This cell never waits, so a forked child cannot hang on a thread that it lacks.
    static SETS: OnceBox<Vec<NamedSet>> = OnceBox::new();
    let text = |text: &str| CString::new(text).expect("our texts have no zero byte");
    let with_texts = |&set: &&'static Set| NamedSet {
        set,
        name: text(set.name()),
        status: text(&set.status().to_string()),
        attack: text(set.attack()),
    };
    let signing = Set::all().iter();
    SETS.get_or_init(|| Box::new(signing.map(with_texts).collect()))
}

/// Finds a set by its name, such as "gemss128" or "uov-ip". Letter case, `-` and `_` do not matter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_find(name: *const c_char, set: *mut *const NamedSet) -> Status {
    let find = || {
        if name.is_null() {
            return Err(Failure(MQSIG_NULL_POINTER));
        }
        // SAFETY: it is not null, so by the contract it is a C string.
        let found = Set::find(&unsafe { CStr::from_ptr(name) }.to_string_lossy())?;
        let named = named_sets().iter().find(|named| named.set == found);
        named.map(ptr::from_ref).ok_or(Failure(MQSIG_UNKNOWN_SET))
    };
    // SAFETY: the contract covers `set`.
    unsafe { hand_out(set, find) }
}

/// The number of sets.
#[unsafe(no_mangle)]
pub extern "C" fn mqsig_set_count() -> usize {
    named_sets().len()
}

/// The set with this index, from zero. The order may change between releases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_at(index: usize, set: *mut *const NamedSet) -> Status {
    let at = || named_sets().get(index).map(ptr::from_ref).ok_or(Failure(MQSIG_UNKNOWN_SET));
    // SAFETY: the contract covers `set`.
    unsafe { hand_out(set, at) }
}

/// The set's name. This function and the seven after it return null, zero or false for a null set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_name(set: *const NamedSet) -> *const c_char {
    // SAFETY: the contract covers `set`.
    unsafe { object(set) }.map_or(ptr::null(), |named| named.name.as_ptr())
}

/// Whether the set is a NIST candidate with no known break. No other set should protect real data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_is_candidate(set: *const NamedSet) -> bool {
    // SAFETY: the contract covers `set`.
    unsafe { object(set) }.is_ok_and(|named| named.set.status() == mqsig::Status::Candidate)
}

/// What is known of the set, in English, such as "broken".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_status_text(set: *const NamedSet) -> *const c_char {
    // SAFETY: the contract covers `set`.
    unsafe { object(set) }.map_or(ptr::null(), |named| named.status.as_ptr())
}

/// The reason for that status, in a few words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_attack(set: *const NamedSet) -> *const c_char {
    // SAFETY: the contract covers `set`.
    unsafe { object(set) }.map_or(ptr::null(), |named| named.attack.as_ptr())
}

/// The bytes of a secret key, which is a seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_seed_len(set: *const NamedSet) -> usize {
    // SAFETY: the contract covers `set`.
    unsafe { object(set) }.map_or(0, |named| named.set.seed_len())
}

/// The bytes of a secret key in the expanded form of UOV or SNOVA. It is zero for the other schemes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_expanded_key_len(set: *const NamedSet) -> usize {
    // SAFETY: the contract covers `set`.
    unsafe { object(set) }.map_or(0, |named| named.set.expanded_key_len().unwrap_or(0))
}

/// The bytes of a public key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_public_key_len(set: *const NamedSet) -> usize {
    // SAFETY: the contract covers `set`.
    unsafe { object(set) }.map_or(0, |named| named.set.public_key_len())
}

/// The bytes of a signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqsig_set_signature_len(set: *const NamedSet) -> usize {
    // SAFETY: the contract covers `set`.
    unsafe { object(set) }.map_or(0, |named| named.set.signature_len())
}
