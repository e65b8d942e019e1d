//! Lints the sound data of Bungie's Oni.
//!
//! The product is the `osbd-lint` command. Its flags, rule names, exit codes and JSON are the
//! stable interface; this library is not. A front end implements [`Storage`], calls
//! [`Session::run`], and shows the [`Outcome`].

// Only the command uses every item.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "linter")]
mod audio;
#[cfg(feature = "linter")]
mod build;
#[cfg(feature = "linter")]
mod changes;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "linter")]
mod config;
#[cfg(feature = "linter")]
mod failure;
#[cfg(feature = "linter")]
mod fix;
mod formats;
#[cfg(feature = "linter")]
mod game;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod harness;
#[cfg(feature = "linter")]
mod input;
#[cfg(feature = "linter")]
mod install;
mod limits;
#[cfg(feature = "linter")]
mod lint;
#[cfg(feature = "linter")]
mod outcome;
#[cfg(feature = "linter")]
mod prose;
#[cfg(feature = "linter")]
mod render;
#[cfg(feature = "linter")]
mod report;
#[cfg(feature = "linter")]
mod rules;
#[cfg(feature = "linter")]
mod stored;

#[cfg(feature = "cli")]
pub use cli::run;
#[cfg(feature = "linter")]
pub use {
    build::{Package, Settings as BuildSettings, Spool},
    config::{Config, FILE_NAME as CONFIG_FILE_NAME},
    failure::Failure,
    fix::{Change, ChangedLines, Fix, Fixes},
    formats::osbd::Track,
    game::{Game, Node, SilenceReason},
    input::index::FORMAT as INDEX_FORMAT,
    input::storage::{
        Entry, EntryKind, OpenFile, ReadError, Reader, Storage, Tree as FileTree, Zip,
    },
    input::{FileKind, Platform, Progress, survey},
    install::Build,
    limits::{RENDER_SECONDS, RENDER_STOP_SECONDS},
    lint::baseline::BaselineUse,
    lint::{Options, Session},
    outcome::{Delivery, Outcome},
    render::{Rendering, Request as RenderRequest},
    report::list::{Filter as ListFilter, Listing, Sheet},
    report::render::Account,
    report::{Format, Viewer, message_as_html},
    rules::Safety,
};
