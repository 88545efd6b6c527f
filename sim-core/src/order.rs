//! Sorting. The standard sorts are compiled anew for each type of item and each comparison, at
//! about 2 KB of the page's download apiece; sorting by cached `u64` keys shares one.

/// Stable.
pub fn sort_by_whole<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    if !items.is_sorted_by_key(&key) {
        items.sort_by_cached_key(key);
    }
}

/// Stable, in the order of [`f64::total_cmp`].
pub fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    sort_by_whole(items, |item| rank(key(item)));
}

fn rank(number: f64) -> u64 {
    const SIGN: u64 = 1 << 63;
    match number.is_sign_negative() {
        true => !number.to_bits(),
        false => number.to_bits() | SIGN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_as_the_standard_stable_sort_has_them() {
        let numbers = [
            2.5,
            -1.0,
            0.0,
            f64::INFINITY,
            -0.0,
            2.5,
            -1e300,
            1e-320,
            -1.0,
        ];
        let mut sorted: Vec<_> = numbers.into_iter().enumerate().collect();
        let mut expected = sorted.clone();
        sort_by_number(&mut sorted, |item| item.1);
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        assert_eq!(sorted, expected);
    }
}
