# Publishes the web page. In the repository's settings, set the source of Pages to GitHub Actions.
name: Pages

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

env:
  RUSTC_BOOTSTRAP: "-1"

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash ci/pin-rust
      - run: ci/web
      - run: install -D -m 644 target/osbd-lint.html target/site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
