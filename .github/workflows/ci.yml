name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          # The oldest Node.js that Panelight supports.
          node-version: 20
          cache: npm
      # The checks get other versions of tmux from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # This installs the npm and system packages that it needs.
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: brew install tmux fish jq dash
      - run: npm test
      # Nobody is there to click or to allow anything, so it skips those steps by name.
      - name: Self-test
        if: ${{ !cancelled() }}
        shell: bash
        run: npm start --silent -- doctor --self-test | tee -a "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        run: npm run test:smoke

  windows:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm run test:smoke

  # With no secrets, so nothing is signed with the project's identity.
  packages:
    uses: ./.github/workflows/package.yml
