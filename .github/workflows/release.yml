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
      - name: Build
        run: |
          rustup target add "$TARGET"
          cargo install --locked --path . --target "$TARGET" --root dist
      - name: Try the binary
        run: |
          test "$(dist/bin/osbd-lint --version)" = "osbd-lint ${GITHUB_REF_NAME#v}"
          dist/bin/osbd-lint corpus/samples/game/windows
      - name: Pack
        run: |
          cp -R README.md docs dist/bin
          cd dist/bin
          tar -czf "../osbd-lint-$TARGET.tar.gz" ./*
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
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          sha256sum osbd-lint-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes osbd-lint-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
