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
        # The GitHub Action finds an archive by its runner's system and processor.
        include:
          - { platform: linux-x64, os: ubuntu-latest, archive: Linux-X64 }
          - { platform: linux-x64-musl, os: ubuntu-latest, archive: Linux-X64-musl }
          - { platform: linux-arm64, os: ubuntu-24.04-arm, archive: Linux-ARM64 }
          - { platform: linux-arm64-musl, os: ubuntu-24.04-arm, archive: Linux-ARM64-musl }
          - { platform: win32-x64, os: ubuntu-latest, archive: Windows-X64 }
          - { platform: darwin-arm64, os: macos-latest, archive: macOS-ARM64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - name: Check the version
        run: grep --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Build and check the binary
        run: harness/platforms/build.sh ${{ matrix.platform }} built
      - name: Pack it
        working-directory: built/${{ matrix.platform }}
        run: |
          cp ../../LICENSE* .
          tar -czf ../../loop-litmus-${{ matrix.archive }}.tar.gz -- *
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
            tar -xzf "$folder"/*.tar.gz -C "$folder"
            binary=$folder/loop-litmus
            [[ $folder != */win32-* ]] || binary+=.exe
            binaries+=("${folder#built/}=$binary")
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
