# Copy to .github/workflows/, and replace OWNER, the build step and the runtime's path.
name: Event loop

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: make build/my-runtime
      - uses: OWNER/loop-litmus@main
        with:
          runtime: mine=build/my-runtime
          baseline: loop-litmus.toml
          shard: ${{ matrix.shard }}/2
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: loop-litmus-report/report.json

  report:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards
        run: |
          cargo install --locked --git https://github.com/OWNER/loop-litmus loop-litmus
          loop-litmus report shards/* --report merged
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: loop-litmus-report
          path: merged
