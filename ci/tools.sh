# shellcheck shell=bash

# Installs `cargo NAME` at VERSION, unless some version is there.
need_cargo_tool() {
  command -v "cargo-$1" >/dev/null || cargo install --locked "cargo-$1" --version "$2"
}

need_cargo_fuzz() { need_cargo_tool fuzz 0.13.2; }
