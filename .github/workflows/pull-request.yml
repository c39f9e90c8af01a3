name: Pull request

on:
  pull_request:
  # A pull request's report is compared with the last one from main.
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  quick:
    uses: ./.github/workflows/jobs.yml
    with:
      matrix: >-
        [
        {"os": "ubuntu-24.04", "job": "tests"},
        {"os": "ubuntu-24.04", "job": "sizes"},
        {"os": "macos-15", "job": "apps", "target": "host"},
        {"os": "windows-2025", "job": "apps", "target": "host"}
        ]
