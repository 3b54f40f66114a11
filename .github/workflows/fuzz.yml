name: Fuzz

on:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  shards:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24, 26]
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
      - run: >
          cargo run --release --locked -- fuzz --time 600
          --seed ${{ github.run_id }} --shard ${{ matrix.shard }}/2
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: findings-node${{ matrix.node }}-${{ matrix.shard }}
          path: findings

  clusterfuzzlite:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      # The corpus is kept in the artifacts of earlier runs.
      actions: read
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: rust
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          fuzz-seconds: 1800
          mode: batch
