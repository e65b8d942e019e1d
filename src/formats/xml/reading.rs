//! Holds what the readers of all resources share: their result, and their count of bad values.

use super::SourceFault;
use crate::formats::Fault;
use crate::limits;

/// Holds what a reader made of a resource. The value is empty if OniSplit would not make it as
/// meant.
pub struct Reading<T> {
    pub value: T,
    pub faults: Vec<SourceFault>,
}

impl<T: Default> Reading<T> {
    /// Returns a resource that could be read, with any fault that does not stand in the way.
    pub fn of(value: T, fault: Option<SourceFault>) -> Self {
        Self { value, faults: fault.into_iter().collect() }
    }

    pub fn failed(fault: SourceFault) -> Self {
        Self::of(T::default(), Some(fault))
    }
}

/// Lets a reader go on after a bad value, so that one run shows them all.
#[derive(Default)]
pub struct BadValues {
    faults: Vec<Fault>,
}

impl BadValues {
    /// Returns a good value. A bad one is noted, and a stand-in returned.
    pub fn note<T: Default>(&mut self, value: Result<T, Fault>) -> T {
        value.unwrap_or_else(|fault| {
            if self.faults.len() < limits::XML_BAD_VALUES {
                self.faults.push(fault);
            }
            T::default()
        })
    }

    pub fn count(&self) -> usize {
        self.faults.len()
    }

    /// Gives the verdict on what was read. Elements of the wrong shape or in the wrong place also
    /// make bad values, so such a fault stands alone. A bad value discards the stand-ins.
    pub fn judge<T: Default>(mut self, read: Result<Reading<T>, SourceFault>) -> Reading<T> {
        match read {
            Err(fault) => Reading::failed(fault),
            Ok(reading) if self.faults.is_empty() => reading,
            Ok(_) => {
                self.faults.sort_by_key(|fault| fault.span);
                let faults = self.faults.into_iter().map(SourceFault::Rejected).collect();
                Reading { value: T::default(), faults }
            }
        }
    }
}
