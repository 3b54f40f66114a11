name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        # The oldest Ubuntu on offer, so that the binary needs no newer a glibc.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo build --release --locked --package loop-litmus
      - name: Check the binary
        run: |
          test "$(target/release/loop-litmus --version)" = "loop-litmus ${GITHUB_REF_NAME#v}"
          target/release/loop-litmus test --runtime reference
      - name: Pack it
        run: |
          cp target/release/loop-litmus .
          tar -czf "loop-litmus-$RUNNER_OS-$RUNNER_ARCH.tar.gz" loop-litmus LICENSE*
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: loop-litmus-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Publish the release
        run: |
          sha256sum loop-litmus-*.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes loop-litmus-*.tar.gz SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
