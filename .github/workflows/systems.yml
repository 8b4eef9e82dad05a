# The tests and the bundles, on all three systems. This has passed actionlint, but has never been run.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      # On Debian, and as root, the scripts install the system packages that the tests need.
      image: python:3.11-bookworm
      options: --privileged --init # For the tests' network namespaces.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: scripts/test
      - run: scripts/bundle
        if: ${{ !cancelled() }}
      - run: apt-get install -y bubblewrap && scripts/test tests/systems/bundles.py -k linux
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: fruitflip-linux
          path: dist/
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, test: 'scripts\test.cmd', bundle: 'scripts\bundle.cmd' }
          - { system: macos, test: scripts/test, bundle: scripts/bundle }
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 40
    env:
      PYTHON: python # The one that is set up below.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: ${{ matrix.test }}
      - run: ${{ matrix.bundle }}
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: fruitflip-${{ matrix.system }}
          path: dist/
          if-no-files-found: error
