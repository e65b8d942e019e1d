//! Holds the helpers that the readers' unit tests share.

use super::referrers::{Parsed, Referrer, ReferrerFault};
use super::{Bytes, Fault};

/// Holds zeros, with fields written over them.
pub struct Buffer {
    data: Vec<u8>,
}

impl Buffer {
    pub fn zeros(len: usize) -> Self {
        Self { data: vec![0; len] }
    }

    pub fn put(mut self, at: usize, bytes: impl AsRef<[u8]>) -> Self {
        for (slot, byte) in self.data.iter_mut().skip(at).zip(bytes.as_ref()) {
            *slot = *byte;
        }
        self
    }

    pub fn u16(self, at: usize, value: u16) -> Self {
        self.put(at, value.to_le_bytes())
    }

    pub fn u32(self, at: usize, value: u32) -> Self {
        self.put(at, value.to_le_bytes())
    }

    pub fn bytes(&self) -> Bytes<'_> {
        Bytes::new(&self.data, 0)
    }
}

/// Returns a fault's offset and words.
pub fn placed(fault: &Fault) -> String {
    format!("{:#X}: {fault}", fault.span.start)
}

/// Returns a line for each play: its field, kind and name, and why it is dormant.
pub fn plays(referrer: &Referrer) -> Vec<String> {
    let lines = referrer.plays.iter().map(|play| {
        let line = format!("{}: {} {}", play.field, play.kind, play.name.value);
        match play.dormant {
            Some(dormant) => format!("{line} ({dormant:?})"),
            None => line,
        }
    });
    lines.collect()
}

/// Returns the lines of [`plays`], then one for the fault.
pub fn outcome(parsed: Result<Parsed, ReferrerFault>) -> Vec<String> {
    let Parsed { referrer, fault } = parsed.unwrap_or_else(Parsed::from);
    let fault = fault.map(|fault| match fault {
        ReferrerFault::Damaged(fault) => format!("damaged at {}", placed(&fault)),
        ReferrerFault::Unchecked(fault) => format!("unchecked at {}", placed(&fault)),
    });
    plays(&referrer).into_iter().chain(fault).collect()
}
