//! Writes records as the files that OniSplit would make of them.

pub mod fields;
pub mod number;
pub mod oni;
pub mod xml;
