name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    name: Lint and every test, on Linux
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  lowest:
    name: Tests with the lowest versions
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install -y libgl1 libegl1 libgl1-mesa-dri xvfb xdotool fonts-droid-fallback
      - run: pip install uv && scripts/lowest.sh

  app:
    name: Test and build on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libegl1 libgl1-mesa-dri
      - if: runner.os == 'Windows' # which has no OpenGL 3.3 of its own
        uses: f3d-app/install-mesa-windows-action@v1
        with:
          path: ${{ env.pythonLocation }}
      - run: python -m pip install -r requirements.lock
      # The window's tests are driven through X, and run in the job above.
      - run: python -m pytest --ignore tests/app
      - run: python scripts/build_app.py
      - uses: actions/upload-artifact@v4
        with:
          name: tabletop-${{ runner.os }}
          path: dist/*.zip
