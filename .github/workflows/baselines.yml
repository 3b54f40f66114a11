# Gates the pinned Bun and Deno on baselines/, through this repository's own action.
name: Baselines

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runtime: bun, version: 1.5.0 }
          - { runtime: deno, version: 2.9.6 }
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: npm install --global ${{ matrix.runtime }}@${{ matrix.version }}
      - uses: ./
        with:
          runtime: ${{ matrix.runtime }}
          baseline: baselines/${{ matrix.runtime }}.toml
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.runtime }}
          path: loop-litmus-report
