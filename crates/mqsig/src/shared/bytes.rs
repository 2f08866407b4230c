//! Values that are a string of public bytes: signatures and ciphertexts.

/// Implements copying, comparing and printing, given the fields `set` and `bytes`.
macro_rules! byte_string {
    ($type:ident<$choice:ident> $(, $other_field:ident)*) => {
        impl<S: $choice> AsRef<[u8]> for $type<S> {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }

        impl<S: $choice> Clone for $type<S> {
            fn clone(&self) -> Self {
                Self { bytes: self.bytes.clone(), ..*self }
            }
        }

        impl<S: $choice> PartialEq for $type<S> {
            fn eq(&self, other: &Self) -> bool {
                self.set == other.set
                    $(&& self.$other_field == other.$other_field)*
                    && self.bytes == other.bytes
            }
        }

        impl<S: $choice> Eq for $type<S> {}

        impl<S: $choice> core::hash::Hash for $type<S> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.bytes.hash(state);
            }
        }

        impl<S: $choice> core::fmt::LowerHex for $type<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{:x}", base16ct::HexDisplay(&self.bytes))
            }
        }

        impl<S: $choice> core::fmt::UpperHex for $type<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{:X}", base16ct::HexDisplay(&self.bytes))
            }
        }
    };
}
pub(crate) use byte_string;
