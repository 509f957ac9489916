name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
        include:
          - os: ubuntu-latest
            chrome: google-chrome
            firefox: /usr/bin
          - os: windows-latest
            chrome: C:\Program Files\Google\Chrome\Application\chrome.exe
            firefox: C:\Program Files\Mozilla Firefox
          - os: macos-latest
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
            firefox: /Applications/Firefox.app/Contents/MacOS
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: weights-${{ hashFiles('src/shapeseek/encoders/*/weights.py') }}
      - run: echo "$FIREFOX" >> "$GITHUB_PATH"
        shell: bash
        env:
          FIREFOX: ${{ matrix.firefox }}
      - run: python make.py test
        env:
          SHAPESEEK_BROWSER: ${{ matrix.chrome }}

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: python make.py lint
      - run: .venv/bin/python .ci/wheels.py
