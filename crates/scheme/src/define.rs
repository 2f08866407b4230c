//! A set's *definition*: its family and its numbers, as one line of text such as `uov field=16 n=20 m=8`.

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::Describe;

/// Numbers that can be read from a definition.
pub trait Define: Describe + Sized {
    /// Takes its parameters from `words`. If those are of another family, it takes none and returns `None`.
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError>;
}

/// A definition that is being read.
pub struct Words<'a> {
    /// Its first word.
    pub family: &'a str,
    /// The parameter `level`, which every family has. It is 128 unless given.
    pub level: usize,
    /// The words `name=value` that have not been taken yet.
    rest: Vec<&'a str>,
}

impl<'a> Words<'a> {
    /// The most bytes of a definition.
    pub const MAX_LEN: usize = 1024;

    /// What `read` makes of the whole of `text`, and the level that the text claims.
    pub fn parse<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<Option<T>, DefinitionError>,
    ) -> Result<(T, usize), DefinitionError> {
        if text.len() > Self::MAX_LEN {
            return Err(DefinitionError::TooLong);
        }
        let mut rest = text.split_ascii_whitespace();
        let family = rest.next().unwrap_or_default();
        let mut words = Self { family, level: 128, rest: rest.collect() };
        words.level = words.optional("level")?.unwrap_or(words.level);
        let numbers = read(&mut words)?.ok_or_else(|| DefinitionError::Family(family.into()))?;
        match words.rest.first().and_then(|word| word.split('=').next()) {
            Some(name) => Err(DefinitionError::Unexpected(name.into())),
            None => Ok((numbers, words.level)),
        }
    }

    /// Takes a number that may be left out.
    pub fn optional(&mut self, name: &'static str) -> Result<Option<usize>, DefinitionError> {
        let error = DefinitionError::Value { name, expected: "a whole number" };
        self.take(name).map(|text| text.parse().or(Err(error))).transpose()
    }

    /// Takes a number that must be given.
    pub fn number(&mut self, name: &'static str) -> Result<usize, DefinitionError> {
        self.optional(name)?.ok_or(DefinitionError::Missing(name))
    }

    /// Takes a list of numbers that may be left out.
    pub fn list(&mut self, name: &'static str) -> Result<Option<Vec<usize>>, DefinitionError> {
        let error = DefinitionError::Value { name, expected: "numbers with commas between them" };
        let parse =
            |text: &str| text.split(',').map(|item| item.parse().ok()).collect::<Option<_>>();
        self.take(name).map(|text| parse(text).ok_or(error)).transpose()
    }

    /// Takes a parameter that is false unless given.
    pub fn switch(&mut self, name: &'static str) -> Result<bool, DefinitionError> {
        let error = DefinitionError::Value { name, expected: "true or false" };
        self.take(name).map_or(Ok(false), |text| text.parse().or(Err(error)))
    }

    /// Takes `field` for a family that has only one. It may be left out, but if given it must be `order`.
    pub fn only_field(
        &mut self,
        order: usize,
        expected: &'static str,
    ) -> Result<(), DefinitionError> {
        let fits = self.optional("field")?.is_none_or(|given| given == order);
        fits.then_some(()).ok_or(DefinitionError::Value { name: "field", expected })
    }

    fn take(&mut self, name: &str) -> Option<&'a str> {
        let value = |word: &'a str| word.strip_prefix(name)?.strip_prefix('=');
        let index = self.rest.iter().position(|word| value(word).is_some())?;
        value(self.rest.remove(index))
    }
}

/// Why a name and some numbers make no set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// The text has more than 1,024 bytes.
    #[error("a set's parameters take at most {} bytes", Words::MAX_LEN)]
    TooLong,

    /// The first word is not the name of a family, or that family's Cargo feature is off.
    #[error("unknown family {}", Quoted(.0))]
    Family(String),

    /// The family needs this parameter.
    #[error("this family needs the parameter {0}")]
    Missing(&'static str),

    /// The family has no parameter of this name, or it was given twice.
    #[error("the parameter {} is repeated, or is not one of this family's", Quoted(.0))]
    Unexpected(String),

    /// This parameter's value is of the wrong kind.
    #[error("the parameter {name} must be {expected}")]
    Value {
        /// The parameter.
        name: &'static str,
        /// What it must be.
        expected: &'static str,
    },

    /// The name or the numbers make no set. The value says why.
    #[error("{0}")]
    Invalid(&'static str),

    /// The set would take too long to use. The value says which limit it is past.
    #[error("these parameters ask for too much work: {0}")]
    TooCostly(&'static str),
}

/// An untrusted word, shown as an error message needs it: quoted, escaped, and cut short if it is long.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(80) {
            Some((cut, _)) => write!(f, "{:?}…", &self.0[..cut]),
            None => write!(f, "{:?}", self.0),
        }
    }
}
