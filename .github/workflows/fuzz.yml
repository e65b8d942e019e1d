name: Fuzz

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-latest
    outputs:
      targets: ${{ steps.list.outputs.targets }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash ci/pin-rust
      - id: list
        shell: bash
        run: |
          source ci/tools.sh
          need_cargo_fuzz
          targets=$(cargo fuzz list | jq --raw-input . | jq --slurp --compact-output .)
          echo "targets=$targets" >> "$GITHUB_OUTPUT"

  fuzz:
    needs: list
    strategy:
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.list.outputs.targets) }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash ci/pin-rust
      - run: ci/fuzz 1800 "$TARGET"
        env:
          TARGET: ${{ matrix.target }}
      - name: Keep the minimised corpus, and any input that failed
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: |
            corpus/${{ matrix.target }}
            fuzz/artifacts/${{ matrix.target }}
