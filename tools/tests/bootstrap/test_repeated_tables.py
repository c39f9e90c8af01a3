"""Starlark and bazelw cannot import tftrim, so they repeat a few of its tables."""

import re

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bootstrap.emulators import PACKAGES
from tftrim import targets
from tftrim.check.execute import machines
from tftrim.layout import runtime_dir

REPOSITORY = runtime_dir().parent


def strings_in_list(path, name):
    text = (REPOSITORY / path).read_text()
    return re.findall(r'"([^"]+)"', re.search(rf"^{name} = \[(.*?)\]", text, re.M | re.S)[1])


def test_the_rules_know_every_target():
    assert strings_in_list("rules/private/targets.bzl", "TARGETS") == list(targets.TARGETS)
    assert strings_in_list("rules/private/targets.bzl", "GROUPS") == list(targets.GROUPS)


def test_bazelw_installs_what_the_checker_asks_for(monkeypatch):
    monkeypatch.setattr(machines, "host_target", lambda: targets.TARGETS["linux-x86_64"])
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setattr("pathlib.Path.exists", lambda path: False)
    remedies = [machines.availability(target).remedy for target in targets.TARGETS.values()]
    monkeypatch.undo()
    asked = {name for text in remedies for name in text.partition("apt-get install")[2].split()}
    assert asked == set(PACKAGES)


def test_the_lock_file_meets_pyproject():
    lock = (REPOSITORY / "tools/requirements.txt").read_text()
    pinned = dict(re.findall(r"^([\w.-]+)==(\S+)", lock, re.M))
    for name in ("dependencies", "dev"):
        for requirement in map(Requirement, strings_in_list("pyproject.toml", name)):
            version = pinned.get(canonicalize_name(requirement.name))
            assert version and version in requirement.specifier, (
                f"{requirement} is not locked: see 'Updating the pins' in docs/rules.md"
            )
    assert "://" not in lock
