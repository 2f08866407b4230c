//! The sets that were defined so far.
//!
//! A set must live for ever, so each different one gets a slot in a static table. Slots fill in order and
//! never change, which needs no lock.

use alloc::{boxed::Box, vec::Vec};

use once_cell::race::OnceBox;

use super::{Checked, DefinitionError};
#[cfg(feature = "multihfe")]
use crate::kem::KemSet;
use crate::{Set, registry};

/// The table is on the heap, so that a small device which never defines a set pays nothing for it.
static TABLE: OnceBox<Vec<OnceBox<Entry>>> = OnceBox::new();

/// One defined set. The `Set` borrows its name and its scheme from here, so it is made only after the entry
/// has its slot in the table.
pub struct Entry {
    name: Box<str>,
    checked: Checked,
    signature_set: OnceBox<Set>,
    #[cfg(feature = "multihfe")]
    kem_set: OnceBox<KemSet>,
}

/// The entry with this name and these numbers, which takes the first free slot if it is new.
pub(super) fn intern(name: &str, checked: &Checked) -> Result<&'static Entry, DefinitionError> {
    let name = registry::custom_name(name)?;
    let new = || {
        Box::new(Entry {
            name: name.as_str().into(),
            checked: checked.clone(),
            signature_set: OnceBox::new(),
            #[cfg(feature = "multihfe")]
            kem_set: OnceBox::new(),
        })
    };
    let slots =
        TABLE.get_or_init(|| Box::new((0..Set::MAX_DEFINED).map(|_| OnceBox::new()).collect()));
    let mut entries = slots.iter().map(|slot| slot.get_or_init(new));
    let found = entries.find(|entry| *entry.name == *name && entry.checked == *checked);
    found.ok_or(DefinitionError::TableFull)
}

impl Entry {
    pub fn signature_set(&'static self) -> &'static Set {
        self.signature_set.get_or_init(|| {
            Box::new(match &self.checked {
                Checked::Hfev(scheme) => {
                    let mut set = Set::new_custom(&self.name, scheme, scheme.sizes());
                    set.may_sign = super::limits::is_quick_to_sign(&scheme.0);
                    set
                }
                #[cfg(feature = "layered")]
                Checked::Layered(scheme) => Set::new_custom(&self.name, scheme, scheme.sizes()),
                #[cfg(feature = "multihfe")]
                Checked::Multihfe(scheme) => Set::new_custom(&self.name, scheme, scheme.sizes()),
                #[cfg(feature = "multihfe")]
                Checked::Kem { .. } => unreachable!("the caller has refused key encapsulation"),
                #[cfg(feature = "mayo")]
                Checked::Mayo(scheme) => Set::new_custom(&self.name, scheme, scheme.sizes()),
                #[cfg(feature = "uov")]
                Checked::Uov(scheme) => Set::new_custom(&self.name, scheme, scheme.sizes()),
            })
        })
    }

    #[cfg(feature = "multihfe")]
    pub fn kem_set(
        &'static self,
        parameters: multihfe::Parameters,
        level: usize,
    ) -> &'static KemSet {
        self.kem_set.get_or_init(|| Box::new(KemSet::new_custom(&self.name, parameters, level)))
    }
}
