# shellcheck shell=bash

# Installs `cargo NAME` at VERSION, unless some version is there.
need_cargo_tool() {
  command -v "cargo-$1" >/dev/null || cargo install --locked "cargo-$1" --version "$2"
}

need_cargo_fuzz() { need_cargo_tool fuzz 0.13.2; }

# Installs those of the named Debian packages that are missing.
need_packages() {
  dpkg --status "$@" >/dev/null 2>&1 && return
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --quiet --yes --no-install-recommends "$@"
}

# Makes `cargo --target wasm32-unknown-unknown` work in this shell. Where rustup cannot add that
# target, conda-forge has a compiler with it.
need_wasm_target() {
  rustup target add wasm32-unknown-unknown 2>/dev/null && return
  local prefix=$PWD/target/wasm-toolchain
  [[ -x $prefix/bin/cargo ]] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
    rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  PATH=$prefix/bin:$PATH
}

# Names a Chromium in CHROMIUM, and installs what drives it.
need_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v google-chrome || true)}
  [[ $CHROMIUM ]] || { need_packages chromium && CHROMIUM=$(command -v chromium); }
  export CHROMIUM
  if ! command -v npm >/dev/null; then
    echo "This needs Node.js 20 or later, with npm." >&2
    exit 1
  fi
  npm ci --prefix tests/browser --no-audit --no-fund --ignore-scripts --silent
}

# Names a Firefox in FIREFOX.
need_firefox() {
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
  [[ $FIREFOX ]] || { need_packages firefox-esr && FIREFOX=$(command -v firefox-esr); }
  export FIREFOX
}
