//! One test binary, so that there is one link to wait for.

mod base;
mod commands;
mod config;
mod containers;
mod docs;
mod fuzzing;
mod inputs;
mod limits;
mod links;
mod output;
mod packages;
mod records;
mod referrers;
mod rules;
mod samples;
mod script_calls;
mod scripts;
mod show;
mod sources;
mod stored;
mod support;
mod unread;
mod values;
mod verdicts;
mod xml_verdicts;
