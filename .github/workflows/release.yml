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
        # AlmaLinux 8 has glibc 2.28, the oldest that Node 18 and later run on. The library that
        # the binary preloads into Node must ask for nothing newer.
        include:
          - { platform: linux-x64, os: ubuntu-latest, container: 'almalinux:8' }
          - { platform: linux-arm64, os: ubuntu-24.04-arm, container: 'almalinux:8' }
          - { platform: darwin-arm64, os: macos-latest, container: '' }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - if: matrix.container
        run: dnf install --assumeyes gcc gcc-c++ git tar gzip
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: cargo build --release --locked --package loop-litmus
      - name: Check the binary
        run: |
          test "$(target/release/loop-litmus --version)" = "loop-litmus ${GITHUB_REF_NAME#v}"
          target/release/loop-litmus test --runtime reference
          bash harness/npm/test.sh target/release/loop-litmus
      - name: Pack it
        run: |
          cp target/release/loop-litmus .
          tar -czf "loop-litmus-$RUNNER_OS-$RUNNER_ARCH.tar.gz" loop-litmus LICENSE*
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: loop-litmus-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish the release
        run: |
          sha256sum loop-litmus-*.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes loop-litmus-*.tar.gz SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  npm:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          path: built
      - name: Pack the packages
        run: |
          binaries=()
          for folder in built/*; do
            tar -xzf "$folder"/*.tar.gz -C "$folder" loop-litmus
            binaries+=("${folder#built/}=$folder/loop-litmus")
          done
          node harness/npm/pack.mjs packed "${binaries[@]}"
      - name: Publish them, the binaries before the package that needs them
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./packed/loop-litmus-[a-z]*.tgz ./packed/loop-litmus-[0-9]*.tgz; do
            npm publish "$tarball"
          done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
