//! Defines a list that takes over each file's resources where they lie.

use std::iter::Flatten;
use std::slice;

/// Holds items in the order in which their batches came. One `Vec` would need a second copy of them
/// all, made on one thread.
#[derive(Debug)]
pub struct Batches<T>(Vec<Vec<T>>);

impl<T> Batches<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub fn push(&mut self, mut batch: Vec<T>) {
        if !batch.is_empty() {
            batch.shrink_to_fit();
            self.0.push(batch);
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub fn iter(&self) -> Flatten<slice::Iter<'_, Vec<T>>> {
        self.0.iter().flatten()
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.0.iter_mut().for_each(|batch| batch.retain(&keep));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }
}

impl<'a, T> IntoIterator for &'a Batches<T> {
    type Item = &'a T;
    type IntoIter = Flatten<slice::Iter<'a, Vec<T>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_in_the_order_of_their_batches() {
        let mut batches = Batches::new();
        batches.push(vec![3, 1]);
        batches.push(vec![]);
        batches.push(vec![2]);
        assert_eq!(Vec::from_iter(&batches), [&3, &1, &2]);
        assert_eq!(batches.count(), 3);
    }
}
