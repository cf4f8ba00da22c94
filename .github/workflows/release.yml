name: Release

# A tag drafts a release. A manual run only builds the files.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # Each platform builds for itself, so that its binary can be tried. Old Ubuntu keeps the glibc needed low.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup default 1.95
      - name: Build the archive
        run: .ci/package
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(target/release/kafka-config-lsp --version)" = "kafka-config-lsp ${GITHUB_REF_NAME#v}"
      - name: Try the binary
        run: |
          target/release/kafka-config-lsp check tests/editors/workspace --format json >findings.json
          grep poll-budget-tight findings.json
      - name: Pack the VS Code extension
        working-directory: editors/vscode
        run: npm ci && npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum kafka-config-lsp-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes SHA256SUMS kafka-config-lsp-*
