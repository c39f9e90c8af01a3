"""Runs pytest as a Bazel test."""

import os
import sys
from pathlib import Path

import pytest


def main(arguments: list[str]) -> int:
    scratch = Path(os.environ["TEST_TMPDIR"])
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(scratch / "hypothesis")
    # The sandbox lets nothing be written to the user's cache, so each build would start cold.
    os.environ["TFTRIM_CACHE_DIR"] = str(scratch / "objects")
    options = [
        f"--junitxml={os.environ['XML_OUTPUT_FILE']}",
        f"--basetemp={scratch / 'pytest'}",
        "-pno:cacheprovider",
        "-rfEs",
        "--quiet",
    ]
    if selected := os.environ.get("TESTBRIDGE_TEST_ONLY"):  # Bazel's --test_filter.
        options += ["-k", selected]
    return pytest.main([*options, *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
