//! Reading JSON into a type, with the place of any mistake.
//!
//! serde_json's own reader would take a list for a struct, item by item, which the format does not
//! allow. That second way to read each struct, and a wrapper to track the path, would also be a
//! tenth of the page's download.

use std::fmt;
use std::iter::Enumerate;
use std::slice;

use serde::de::value::StrDeserializer;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Error, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::{Value, map};

use crate::scenario::Problem;

pub(crate) fn parse(text: &str) -> Result<Value, Problem> {
    serde_json::from_str(text).map_err(|error| Problem::new("", format!("not valid JSON: {error}")))
}

/// A struct must be an object, and an enum one of its words.
pub(crate) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Problem> {
    T::deserialize(Reader(value)).map_err(|refusal| *refusal.0)
}

/// Its path grows from the inside out, as it passes each list and object on its way up.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Refusal(Box<Problem>);

impl Refusal {
    #[cold]
    fn new(cause: &dyn fmt::Display) -> Self {
        Self(Box::new(Problem::new("", cause.to_string())))
    }

    #[cold]
    fn within(self, place: &dyn fmt::Display) -> Self {
        Self(Box::new(self.0.within(&place.to_string())))
    }
}

impl Error for Refusal {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(&cause)
    }

    /// serde_json's wording, which says "null" where serde says "unit value".
    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::new(&serde_json::Error::invalid_type(found, expected))
    }

    fn unknown_variant(word: &str, choices: &'static [&'static str]) -> Self {
        let cause = serde_json::Error::unknown_variant(word, choices).to_string();
        Self::new(&cause.replacen("variant", "choice", 1))
    }
}

struct Reader<'a>(&'a Value);

impl Reader<'_> {
    #[cold]
    fn is_not(&self, expected: &dyn Expected) -> Refusal {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(flag) => Unexpected::Bool(*flag),
            Value::Number(number) => (number.as_u64().map(Unexpected::Unsigned))
                .or(number.as_i64().map(Unexpected::Signed))
                .unwrap_or(Unexpected::Float(number.as_f64().unwrap_or(f64::NAN))),
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Refusal::invalid_type(found, expected)
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.0 {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.0 {
            Value::Array(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            _ => Err(self.is_not(&visitor)),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        match self.0.as_array().map(Vec::len) {
            Some(given) if given != length => Err(Refusal::invalid_length(given, &visitor)),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.0 {
            Value::Object(fields) => visitor.visit_map(Fields {
                rest: fields.iter(),
                current: ("", &Value::Null),
            }),
            _ => Err(self.is_not(&visitor)),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(StrDeserializer::new(word)),
            _ => Err(self.is_not(&OneOf(choices))),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
        unit unit_struct newtype_struct tuple_struct identifier ignored_any
    }
}

struct OneOf(&'static [&'static str]);

impl Expected for OneOf {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "one of `{}`", self.0.join("`, `"))
    }
}

struct Items<'a>(Enumerate<slice::Iter<'a, Value>>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Refusal;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Refusal> {
        let Some((place, item)) = self.0.next() else {
            return Ok(None);
        };
        let item = seed.deserialize(Reader(item));
        item.map(Some).map_err(|refusal| refusal.within(&place))
    }
}

struct Fields<'a> {
    rest: map::Iter<'a>,
    current: (&'a str, &'a Value),
}

impl<'de> MapAccess<'de> for Fields<'_> {
    type Error = Refusal;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Refusal> {
        let Some((name, value)) = self.rest.next() else {
            return Ok(None);
        };
        self.current = (name, value);
        let key = seed.deserialize(StrDeserializer::<Refusal>::new(name));
        key.map(Some).map_err(|refusal| refusal.within(name))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Refusal> {
        let (name, value) = self.current;
        seed.deserialize(Reader(value))
            .map_err(|refusal| refusal.within(&name))
    }
}
