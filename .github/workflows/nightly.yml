name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  nightly:
    uses: ./.github/workflows/jobs.yml
    with:
      matrix: >-
        [
        {"os": "ubuntu-24.04", "job": "apps,sizes"},
        {"os": "macos-15", "job": "apps"},
        {"os": "windows-2025", "job": "apps"},

        {"os": "ubuntu-24.04", "job": "ops,models", "target": "linux-x86_64,windows-x86_64"},
        {"os": "ubuntu-24.04", "job": "ops,models", "target": "linux-arm64,android-arm64"},
        {"os": "ubuntu-24.04", "job": "ops,models", "target": "android-armv7,android-x86_64"},
        {"os": "ubuntu-24.04", "job": "ops,models", "target": "ios"},
        {"os": "macos-15", "job": "ops,models", "target": "macos-arm64"},
        {"os": "windows-2025", "job": "ops,models", "target": "windows"},

        {"os": "ubuntu-24.04", "job": "android"},
        {"os": "macos-15", "job": "ios-simulator"},

        {"os": "ubuntu-24.04", "job": "link-linux,link-ndk"},
        {"os": "macos-15", "job": "link-xcode"},
        {"os": "windows-2025", "job": "link-msvc"},

        {"os": "ubuntu-24.04", "job": "seeds"},
        {"os": "ubuntu-24.04", "job": "mutants"},
        {"os": "ubuntu-24.04", "job": "sanitizers"},
        {"os": "ubuntu-24.04", "job": "fuzz"},
        {"os": "ubuntu-24.04", "job": "tests"},
        {"os": "ubuntu-24.04", "job": "slow"},
        {"os": "ubuntu-24.04", "job": "latency"}
        ]
