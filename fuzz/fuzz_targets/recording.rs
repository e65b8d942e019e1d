#![no_main]

osbd_lint_fuzz::target!();
