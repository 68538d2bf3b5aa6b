# Runs the tests on each system, and on the oldest Rust that Cargo.toml allows.
name: Tests
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        rust: [stable]
        include:
          - os: ubuntu-latest
            rust: "1.89"
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal
      - run: cargo test
      # Without bubblewrap these run unconfined, as they do on a student's laptop.
      - name: The tests of debug and test, which need a C compiler
        if: runner.os != 'Windows'
        run: >
          cargo test --test suite -- --ignored
          classroom::debug checks::tutorial checks::planted_faults checks::whole_game
