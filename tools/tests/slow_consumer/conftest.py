import shutil
import sys

import pytest

from testing.workspace import REPOSITORY, Workspace, installed_packages

CHECKOUT = ("BUILD", "MODULE.bazel", "WORKSPACE", "examples", "rules", "runtime", "tools")


class Machine:
    """Makes checkouts and workspaces, which share one installation of the packages."""

    def __init__(self, folders):
        self._folders = folders
        self._workspaces = []
        self._packages = installed_packages()
        # Taken once, so that an edit during the run cannot make two checkouts differ.
        self._snapshot = folders.mktemp("snapshot")
        litter = shutil.ignore_patterns("__pycache__", "bazel-*", "MODULE.bazel.lock", "tests")
        for part in CHECKOUT:
            if (REPOSITORY / part).is_dir():
                shutil.copytree(REPOSITORY / part, self._snapshot / part, ignore=litter)
            else:
                shutil.copy(REPOSITORY / part, self._snapshot / part)

    def checkout(self, name):
        return shutil.copytree(self._snapshot, self._folders.mktemp(name) / "tftrim")

    def workspace(self, root, version, *, shares_packages=True):
        """Its disk cache is that of the other workspaces of the same version."""
        packages = self._packages if shares_packages else None
        scratch = self._folders.mktemp("bazel")
        workspace = Workspace(root, scratch, version=version, packages=packages)
        self._workspaces.append(workspace)
        self._packages = self._packages or workspace.packages
        workspace.go_offline()
        workspace.add_flags("build", f"--disk_cache={self._folders.getbasetemp() / version}")
        if version.startswith("7."):
            workspace.add_flags("common", "--noenable_bzlmod")
        return workspace

    def close(self):
        for workspace in reversed(self._workspaces):
            workspace.bazel("clean", "--expunge")


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    if sys.platform == "win32":
        pytest.skip("These tests start Bazel with bazelw, which needs Linux or macOS.")
    machine = Machine(tmp_path_factory)
    yield machine
    machine.close()
