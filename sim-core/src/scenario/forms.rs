//! Reading a field that is either a number or an object whose one key names its form.
//! serde's own untagged enums would lose the place and the cause of a mistake.

use serde::de::{DeserializeOwned, Error, IntoDeserializer, MapAccess};
use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;

pub(super) trait OneKey: Sized {
    const KEYS: &[&str];

    fn read<'de, M: MapAccess<'de>>(key: &str, map: &mut M) -> Result<Self, M::Error>;
}

pub(super) fn number_or_one_key<'de, D: Deserializer<'de>, N: DeserializeOwned, F: OneKey, T>(
    input: D,
    from_number: fn(N) -> T,
    from_form: fn(F) -> T,
) -> Result<T, D::Error> {
    let expected = format!("a number, or an object with one of {}", F::KEYS.join(", "));
    let number = |value: f64| Deserialize::deserialize(value.into_deserializer()).map(from_number);
    UntaggedEnumVisitor::new()
        .expecting(&expected)
        .f64(number)
        .i64(|value| number(value as f64))
        .u64(|value| number(value as f64))
        .map(|mut map| {
            let wrong_keys = || Error::custom(format!("expected {expected}"));
            let key: String = map.next_key()?.ok_or_else(wrong_keys)?;
            let form = F::read(&key, &mut map)?;
            match map.next_key::<String>()? {
                None => Ok(from_form(form)),
                Some(_) => Err(wrong_keys()),
            }
        })
        .deserialize(input)
}
