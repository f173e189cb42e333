# The quick tests, on each system. .ci/run has the rest, which need Debian's packages.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[test]"
      - run: python -m pytest --numprocesses auto -m "not slow"
        env:
          # A test may skip here if it lacks a program.
          CI: ""
          # The tests read their own files without naming an encoding.
          PYTHONUTF8: "1"
