# The tests and the bundles, on all three systems, with the oldest and the newest Python.
# This has passed actionlint, but has never been run.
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
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      # On Debian, and as root, the scripts install the system packages that the tests need.
      image: python:${{ matrix.python }}-bookworm
      options: --privileged --init # For the tests' network namespaces.
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: scripts/test
      - run: apt-get update && apt-get install -y caddy
      - run: scripts/test -m long --numprocesses 6
      - run: scripts/bundle
        if: ${{ !cancelled() }}
      - run: apt-get install -y bubblewrap && scripts/test tests/systems/bundles.py -k linux
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: fruitflip-linux-${{ matrix.python }}
          path: dist/
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos]
        python: ["3.11", "3.15"]
        include:
          - { system: windows, test: 'scripts\test.cmd', bundle: 'scripts\bundle.cmd' }
          - { system: macos, test: scripts/test, bundle: scripts/bundle }
    name: ${{ matrix.system }} (${{ matrix.python }})
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 40
    env:
      PYTHON: python # The one that is set up below.
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: ${{ matrix.test }}
      - run: ${{ matrix.bundle }}
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: fruitflip-${{ matrix.system }}-${{ matrix.python }}
          path: dist/
          if-no-files-found: error

  docker:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      DOMAIN: localhost # For this name, Caddy signs its own certificate.
    steps:
      - uses: actions/checkout@v7
      - run: docker compose up --detach --build --wait
      - run: curl --fail --insecure --retry 10 --retry-all-errors https://localhost/healthz
      - run: docker compose exec -T game fruitflip-server admin backup /tmp/backup.db
      - run: docker compose stop && docker compose logs game | grep "INFO stopped"
      - run: docker compose logs
        if: ${{ failure() }}
