//! Sorting by a key, compiled once.
//!
//! The standard library compiles its whole sort again for each call. For our many short lists that
//! would add an eighth to this crate's build. Where a sort must be fast, use the standard one.

use std::cmp::Ordering;

/// Sorting for any list.
pub(crate) trait SortOn<T> {
    /// Sorts by `key`, which is worked out once for each item. Equal items keep their order.
    fn sort_on<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> SortOn<T> for [T] {
    fn sort_on<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        sort(keys.len(), &|a, b| keys[a].cmp(&keys[b]), &mut |a, b| self.swap(a, b));
    }
}

/// Makes the swaps that sort `len` items. `compare` is given their first places.
fn sort(
    len: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
    swap: &mut dyn FnMut(usize, usize),
) {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    for place in 0..len {
        // An item that began before `place` has been swapped away, to where `order` now says.
        while order[place] < place {
            order[place] = order[order[place]];
        }
        swap(place, order[place]);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::SortOn;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut items: Vec<u8>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item % 8);
            items.sort_on(|item| item % 8);
            prop_assert_eq!(items, expected);
        }
    }
}
