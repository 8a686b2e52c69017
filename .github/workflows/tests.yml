# The tests that need no browser, on each system. .ci/run has all the checks, on Linux.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -c requirements.txt -e ".[dev]"
      # The records of real games are not in the repository.
      - run: pytest -n auto --dist loadfile -m "not browser and not needs_games"
