# shellcheck shell=bash

# Installs `cargo NAME` at VERSION, unless some version is there.
need_cargo_tool() {
  command -v "cargo-$1" >/dev/null || cargo install --locked "cargo-$1" --version "$2"
}
