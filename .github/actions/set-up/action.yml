name: Set up
description: Installs Python and the pinned packages.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: "3.12"
        cache: pip
        cache-dependency-path: tools/requirements.txt
    - run: python -m pip install --require-hashes -r tools/requirements.txt
      shell: bash
