//! A linter for the sound data of Bungie's Oni.
//!
//! The product is the `osbd-lint` command. Its flags, rule names, exit codes and JSON are the
//! stable interface; this library offers only [`run`].

mod atomic;
mod audio;
mod changes;
mod cli;
mod failure;
mod fix;
mod formats;
mod game;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod harness;
mod input;
mod install;
mod limits;
mod lint;
mod render;
mod report;
mod rules;
mod stored;

pub use cli::run;
