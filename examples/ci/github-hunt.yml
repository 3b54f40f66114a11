# Copy to .github/workflows/, and replace OWNER. Hunts for flaky tests every night.
name: Flaky tests

on:
  schedule:
    - cron: '23 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  hunt:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - uses: OWNER/loop-litmus@main
        with:
          hunt: npm test
          time: 600
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: loop-litmus-report
          path: loop-litmus-report
