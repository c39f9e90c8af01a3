"""This repository's Python tests."""

load(":python.bzl", "python_test")

visibility("//...")

def pytest_suite(name, srcs, overrides = {}):
    """Makes a test `<area>_test` of each folder, so that its files share one start of TensorFlow.

    Areas named `slow_*` are manual: the nightly command runs them.

    Args:
      name: of the suite that holds them all.
      srcs: the test files, as `tests/<area>/test_*.py`.
      overrides: by area, more attributes for its test. `data`, `env` and `env_inherit` are added to.
    """
    areas = {}
    for src in srcs:
        areas.setdefault(src.split("/")[1].removesuffix(".py"), []).append(src)
    for area, files in areas.items():
        extra = dict(overrides.get(area, {}))
        is_slow = area.startswith("slow_")
        python_test(
            name = area + "_test",
            module = "testing.run_pytest",
            arguments = ["{}/{}".format(native.package_name(), file) for file in files],
            corpus = "@tftrim_corpus//:files",
            data = extra.pop("data", []) + [
                "//:files",
                "//tools:all_stages",
                "@tftrim_emulators//:fingerprint",
                "@tftrim_python//:hypothesis",
                "@tftrim_python//:pytest",
            ],
            env = extra.pop("env", {}),
            env_inherit = extra.pop("env_inherit", []) + ["CI", "PATH"],
            tags = extra.pop("tags", []) + (["manual"] if is_slow else []),
            timeout = extra.pop("timeout", "eternal" if is_slow else "long"),
            **extra
        )
    native.test_suite(name = name, tests = [area + "_test" for area in areas if not area.startswith("slow_")])
