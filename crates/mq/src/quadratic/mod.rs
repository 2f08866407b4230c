//! Public quadratic maps.

#[cfg(feature = "alloc")]
mod batch;
#[cfg(feature = "alloc")]
mod builder;
#[cfg(feature = "alloc")]
mod codec;
mod encoded;
#[cfg(feature = "alloc")]
mod encoded_strips;
#[cfg(feature = "alloc")]
mod encoder;
mod encoding;
#[cfg(feature = "alloc")]
mod evaluate;
#[cfg(feature = "alloc")]
mod grouping;
#[cfg(feature = "alloc")]
mod intake;
#[cfg(feature = "alloc")]
mod leftovers;
#[cfg(feature = "alloc")]
mod map;
mod ones;
#[cfg(feature = "alloc")]
mod selection;
mod shape;
#[cfg(feature = "alloc")]
mod table;

#[cfg(feature = "alloc")]
pub use builder::QuadraticMapBuilder;
pub use encoded::EncodedMap;
#[cfg(feature = "alloc")]
pub use encoder::Encoder;
pub use encoding::DecodeError;
#[cfg(feature = "alloc")]
use grouping::Grouping;
#[cfg(feature = "alloc")]
pub use map::QuadraticMap;
pub use shape::Shape;
#[cfg(feature = "alloc")]
use table::Table;
