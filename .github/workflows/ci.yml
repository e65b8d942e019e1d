name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          # `ci/install` installs from this clone, and cargo cannot fetch from a shallow one.
          fetch-depth: 0
          persist-credentials: false
      - run: bash ci/pin-rust
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      RUSTC_BOOTSTRAP: "-1"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash ci/pin-rust
      - run: cargo test --locked

  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash ci/pin-rust
      - uses: ./
        with:
          working-directory: corpus/example-mod
          args: --deny-warnings
          artifact: report-${{ matrix.os }}
