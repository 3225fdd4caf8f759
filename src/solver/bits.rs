//! Sets held as the bits of a machine word, which is how every search holds its cells.

/// Each member on its own, from the lowest.
pub(crate) fn each(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The number of each member's bit, from the lowest.
pub(crate) fn indices(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    each(set.into()).map(|bit| bit.trailing_zeros() as usize)
}

/// Whether a set has two members or more, which is quicker to tell than how many.
pub(crate) fn several(set: impl Into<u64>) -> bool {
    let set = set.into();
    set & set.wrapping_sub(1) != 0
}
