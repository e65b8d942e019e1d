name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTC_BOOTSTRAP: "-1"

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - os: macos-latest
            target: aarch64-apple-darwin
          - os: macos-15-intel
            target: x86_64-apple-darwin
          - os: ubuntu-latest
            target: x86_64-unknown-linux-musl
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash ci/pin-rust
      - name: Build
        run: |
          rustup target add "$TARGET"
          cargo install --locked --path . --target "$TARGET" --root dist
      - name: Try the binary
        run: |
          test "$(dist/bin/osbd-lint --version)" = "osbd-lint ${GITHUB_REF_NAME#v}"
          dist/bin/osbd-lint corpus/samples/game/windows
      - run: ci/release/pack dist/bin/osbd-lint "$TARGET" dist
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist/osbd-lint-*
          if-no-files-found: error

  # It builds the web page too, which is in the zip.
  windows:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash ci/pin-rust
      - run: ci/windows/zip
      - run: ci/windows/wine
      - uses: actions/upload-artifact@v6
        with:
          name: windows
          path: |
            target/osbd-lint-windows.zip
            target/osbd-lint.html
          if-no-files-found: error

  publish:
    needs: [build, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: |
          ci/release/seal dist "$(git rev-parse HEAD)"
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
