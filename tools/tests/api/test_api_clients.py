"""Programs that use the C and C++ APIs, built with this machine's compiler."""

import os
import re
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).with_name("programs")
# glibc then spoils freed memory.
ENVIRONMENT = {**os.environ, "MALLOC_PERTURB_": "165"}


def cases_of(source):
    return re.findall(r"^CASE\((\w+)\)", (PROGRAMS / source).read_text("utf-8"), re.MULTILINE)


def run(*command):
    return subprocess.run(
        command, env=ENVIRONMENT, capture_output=True, text=True, timeout=120, check=False
    )


@pytest.fixture(scope="module")
def c_client(compile_with_system, full_build):
    return compile_with_system(full_build, Path("c_client.cc"))


@pytest.fixture(scope="module")
def cpp_client(compile_with_system, full_build):
    flags = ["-Wl,--wrap=malloc"]
    return compile_with_system(full_build, Path("cpp_client.cc"), static=True, flags=flags)


@pytest.mark.parametrize("case", cases_of("c_client.cc"))
def test_c_api(case, c_client, full_build):
    result = run(c_client, case, full_build / "models")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("case", cases_of("cpp_client.cc"))
def test_cpp_api(case, cpp_client, full_build):
    result = run(cpp_client, case, full_build / "models")
    assert result.returncode == 0, result.stderr


def test_hints_are_logged_once_and_the_state_is_printed(cpp_client, full_build):
    result = run(cpp_client, "accessors_and_signatures", full_build / "models")
    assert (result.stderr.count("NNAPI"), result.stderr.count("fp16")) == (1, 1)
    assert "Node   4 ADD [2,3] -> [4]" in result.stdout


def test_a_shared_library_says_which_option_a_part_needs(compile_with_system, plain_build):
    program = compile_with_system(plain_build, Path("asks_for_parts.c"))
    result = run(program, plain_build / "models" / "branching.tflite")
    assert result.returncode == 4
    for option in ("--api delegates", "--api custom-ops", "--api arena", "--extra-op"):
        assert option in result.stderr


def test_a_static_library_has_every_part(compile_with_system, plain_build):
    program = compile_with_system(plain_build, Path("asks_for_parts.c"), static=True)
    result = run(program, plain_build / "models" / "branching.tflite")
    assert (result.returncode, result.stderr) == (0, "")
