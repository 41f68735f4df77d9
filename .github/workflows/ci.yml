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
