//! Sorting on all threads.

/// Fewer items than this are sorted on one thread.
const LEAST_SHARED: usize = 1 << 15;

/// Splits the items at medians until each thread has a part, and gives those to the standard sort,
/// which is about twice as quick as rayon's on keys that compare without a branch.
pub fn sort_by_key<T: Send, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K + Sync) {
    let parts = if items.len() < LEAST_SHARED { 1 } else { rayon::current_num_threads() };
    sort_in_parts(items, parts, &key);
}

fn sort_in_parts<T: Send, K: Ord>(items: &mut [T], parts: usize, key: &(impl Fn(&T) -> K + Sync)) {
    if parts == 1 || items.len() < LEAST_SHARED {
        return items.sort_unstable_by_key(key);
    }
    let (low, _, high) = items.select_nth_unstable_by_key(items.len() / parts * (parts / 2), key);
    rayon::join(
        || sort_in_parts(low, parts / 2, key),
        || sort_in_parts(high, parts.div_ceil(2), key),
    );
}
