name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The scripts install Debian's packages, as root.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          # The install tests clone this checkout, which a shallow one does not allow.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Install the other toolchains
        run: |
          git config --global --add safe.directory '*'
          rustup component add clippy rustfmt
          apt-get update
          apt-get install --yes --no-install-recommends maven openjdk-17-jdk-headless python3-venv
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots
          path: target/screenshots
          if-no-files-found: ignore
