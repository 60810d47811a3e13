# Builds the packages, tries each on its own system, and drafts a release for a tag.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      matrix:
        system: [windows, macos]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - if: matrix.system == 'windows'
        run: sudo apt-get update && sudo apt-get install --yes nsis
      - run: python3 scripts/package.py ${{ matrix.system }} --out dist
      - run: python3 scripts/package.py ${{ matrix.system }} --out dist --with-models
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/
          compression-level: 0
          if-no-files-found: error

  smoke:
    needs: build
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # The zips first: an installer's check wants an account with no Baoulo, and leaves it so.
          - { runner: windows-latest, system: windows, files: "dist/*.zip dist/*.exe" }
          - { runner: macos-15, system: macos, files: "dist/*apple-silicon*.zip" }
          - { runner: macos-15-intel, system: macos, files: "dist/*intel*.zip" }
    env:
      PYTHONUTF8: "1"
      BAOULO_MODELS: ${{ github.workspace }}/downloaded-models
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist
      - run: python -m pip install --constraint constraints.txt macholib pefile
      - run: python scripts/check_package.py ${{ matrix.files }}
        shell: bash

  draft:
    if: github.ref_type == 'tag'
    needs: smoke
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum -- * > ../SHA256SUMS.txt
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/* SHA256SUMS.txt
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
