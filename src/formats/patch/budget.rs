//! Bounds the work that one patch may cause.

use std::cell::Cell;

use super::OverLimit;
use crate::limits;

/// Holds the steps that are left. A step is about the cost of reading and writing one byte of XML.
#[derive(Debug)]
pub struct Budget {
    left: Cell<usize>,
}

impl Budget {
    pub fn new() -> Self {
        Self { left: Cell::new(limits::PATCH_STEPS) }
    }

    /// Takes steps from the budget. Once this has failed, it always fails.
    pub fn spend(&self, steps: usize) -> Result<(), OverLimit> {
        self.left.set(self.left.get().saturating_sub(steps));
        match self.left.get() {
            0 => Err(OverLimit::Steps),
            _ => Ok(()),
        }
    }
}
