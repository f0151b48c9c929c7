name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - run: .ci/run

  # These cannot confine code, so they run what students and trusting teachers need.
  elsewhere:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - run: python -m pip install .
      - run: python -m grader doctor
      - run: python -m grader init "$RUNNER_TEMP/course"
      - run: python -m grader verify --course "$RUNNER_TEMP/course"
      - run: python -m grader grade --course "$RUNNER_TEMP/course" --trust
      - run: python -m grader handout "$RUNNER_TEMP/handout" --course "$RUNNER_TEMP/course"
      - run: python -m grader check --course "$RUNNER_TEMP/handout" "$RUNNER_TEMP/course/submissions/sample-right"
