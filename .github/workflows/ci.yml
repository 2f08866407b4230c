# Runs the steps of .ci/run in jobs that go side by side, and tries the program on Windows and macOS.
# .ci/run describes the steps. `peer_vectors` is missing, because its files are not in the repository.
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
    container:
      image: rust:1.95-bookworm
      # Some tests mount file systems in a namespace of their own.
      options: --privileged
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        steps:
          - lints dependencies advisories packaged oldest_rust compile_errors
          - tests slow_tests without_heap solvers
          - cargo_snippets c_library bouncycastle release every_set slow_answers old_x86
          - python c_install unoptimised without_std symbols
          - taint avx512_model
          - aarch64 powerpc other_systems windows_and_macos
          - wasm web small_cpus firmware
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

  program:
    name: The program on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --path crates/cli
      - run: |
          mqsig keygen --out alice
          mqsig sign --key alice.key README.md
          mqsig sign --key alice.key README.md
          mqsig verify --pub alice.pub README.md
          mqsig list
          mqsig estimate --scheme gemss128
      - if: runner.os == 'Windows'
        shell: cmd
        run: mqsig verify --pub alice.pub README.*
