//! Reading a field that is either a number or an object whose one key names its form.
//! serde's own untagged enums would lose the place and the cause of a mistake.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeOwned, Error, Expected, IntoDeserializer, MapAccess, Visitor};

pub(super) trait OneKey: Sized {
    const KEYS: &[&str];

    fn read<'de, M: MapAccess<'de>>(key: &str, map: &mut M) -> Result<Self, M::Error>;
}

pub(super) fn number_or_one_key<'de, D: Deserializer<'de>, N: DeserializeOwned, F: OneKey, T>(
    input: D,
    from_number: fn(N) -> T,
    from_form: fn(F) -> T,
) -> Result<T, D::Error> {
    input.deserialize_any(NumberOrOneKey {
        from_number,
        from_form,
    })
}

struct NumberOrOneKey<N, F, T> {
    from_number: fn(N) -> T,
    from_form: fn(F) -> T,
}

impl<'de, N: DeserializeOwned, F: OneKey, T> Visitor<'de> for NumberOrOneKey<N, F, T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let keys = F::KEYS.join(", ");
        write!(out, "a number, or an object with one of {keys}")
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<T, E> {
        N::deserialize(value.into_deserializer()).map(self.from_number)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<T, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<T, E> {
        self.visit_f64(value as f64)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<T, M::Error> {
        let wrong_keys = || Error::custom(format!("expected {}", &self as &dyn Expected));
        let key: String = map.next_key()?.ok_or_else(wrong_keys)?;
        let form = F::read(&key, &mut map)?;
        match map.next_key::<String>()? {
            None => Ok((self.from_form)(form)),
            Some(_) => Err(wrong_keys()),
        }
    }
}
