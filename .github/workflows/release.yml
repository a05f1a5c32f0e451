# A tag such as v1.0.0 builds every download and drafts a release. Run by hand, it only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check and test
        run: .ci/run
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "Timekeeper ${GITHUB_REF_NAME#v}" = "$(.venv/bin/timekeeper --version)"
      - run: .tools/bin/uv build
      - uses: actions/upload-artifact@v4
        with:
          name: download-wheel
          path: dist/*
      - name: Hand on the text of Qt's licence, which Windows and macOS lack
        uses: actions/upload-artifact@v4
        with:
          name: gnu-licences
          path: |
            /usr/share/common-licenses/GPL-3
            /usr/share/common-licenses/LGPL-3

  linux:
    needs: wheel
    strategy:
      fail-fast: false
      matrix:
        # The app runs on the glibc that it was built with, and later ones.
        runner: [ubuntu-22.04, ubuntu-22.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: make package
      - run: make check-package
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.runner }}
          path: dist/*

  windows-and-macos:
    needs: wheel
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: windows-latest
            program: build/package/app/Timekeeper/timekeeper.exe
          - runner: macos-latest
            program: build/package/app/Timekeeper.app/Contents/MacOS/timekeeper
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: gnu-licences
          path: build/licences
      - run: python -m pip install uv
      - run: uv run --locked --isolated --no-dev --group package python packaging/freeze.py
        env:
          GNU_LICENCES: build/licences
      - name: Check that the commands print and export
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          "$PROGRAM" calendar shire | grep Yule
          for ending in pdf html md ics csv; do
            "$PROGRAM" export --demo "build/sample.$ending"
            test -s "build/sample.$ending"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.runner }}
          path: dist/*

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows-and-macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --title "Timekeeper ${GITHUB_REF_NAME#v}" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
