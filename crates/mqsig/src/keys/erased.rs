//! Looking at a scheme's own key from outside the scheme.

use alloc::sync::Arc;
use core::any::Any;

/// A key of whichever scheme was chosen at run time.
pub type Erased = Arc<dyn Any + Send + Sync>;

/// `key` as a `K`, whether it is one or is an [`Erased`] one.
pub fn downcast<K: Any>(key: &dyn Any) -> Option<&K> {
    key.downcast_ref::<Erased>().map_or(key, |erased| &**erased).downcast_ref()
}
