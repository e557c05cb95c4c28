# The tests that need no browser, on each system. .ci/run has the others, which need Linux.
name: Tests

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[test]"
      - run: >-
          python -m pytest --numprocesses=auto --dist=loadfile
          --ignore=tests/browser --ignore=tests/hosts
