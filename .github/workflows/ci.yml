# Runs every step of .ci/run, in jobs that go side by side. docs/testing.md describes the steps.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  steps:
    name: ${{ matrix.steps }}
    runs-on: ubuntu-latest
    # The script installs its tools from Debian's packages.
    container: rust:1.95-bookworm
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        steps:
          - lints dependencies packaged oldest_rust compile_errors
          - tests slow_tests peer_vectors solvers
          - cargo_snippets c_library bouncycastle release slow_answers old_x86
          - python c_install unoptimised without_std
          - taint avx512_model
          - aarch64 powerpc other_systems
          - fuzz_seeds fuzz
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
          apt-get -qq update
          apt-get -qq install --no-install-recommends default-jdk-headless maven python3-venv
      - run: .ci/run packages ${{ matrix.steps }}
