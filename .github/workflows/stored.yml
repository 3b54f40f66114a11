# Checks the orders that the corpus stores against a search of the same releases of Node.
name: Stored orders

on:
  schedule:
    - cron: '17 3 * * 1'
  pull_request:
    paths: ['cases/corpus/**', 'harness/src/engine/**', 'harness/steer/**']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        node: [20.20.2, 22.24.0, 24.16.0, 26.10.0]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
      - run: cargo run --locked --release -p loop-litmus -- record --check --timeout 20
