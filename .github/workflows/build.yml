name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Lint and test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Install
        run: python -m pip install ".[test,package]"
      - name: Test
        if: runner.os != 'Linux'
        run: python -m pytest -n auto
      - name: Test with the oldest libraries that are declared
        if: runner.os == 'Linux'
        run: .ci/oldest
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Build the bundle
        run: python packaging/build.py
      # An artifact keeps neither links nor the executable bit, so it is given an archive.
      - name: Archive
        run: |
          mkdir out
          case "$RUNNER_OS" in
            Linux) cp dist/*.deb out/ ;;
            macOS) tar -czf out/armybuilder-macos.tar.gz -C dist "Army Builder.app" LICENSE THIRD-PARTY-LICENCES.txt ;;
            Windows) cp dist/*-setup.exe out/ ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: armybuilder-${{ runner.os }}
          path: out
