"""Small trees of our own writing, and ways to plan them."""

import json
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from tftrim.cli import main

CORE = "tensorflow/core/"
SESSION_OPS = ("_Send", "_Recv", "_Arg", "_Retval", "NoOp", "Const", "Identity", "Placeholder")


class SmallTree:
    """Holds what any session needs. Names start from tensorflow/core, or with `/` from the root."""

    def __init__(self, folder):
        self.folder, self.root, self.out = folder, folder / "a tree", folder / "plan"
        self.write("common_runtime/direct_session.cc", "")
        self.write("common_runtime/threadpool_device_factory.cc", "")
        self.add_ops("constant", *SESSION_OPS)

    def write(self, name, text):
        path = self.root / (name[1:] if name.startswith("/") else CORE + name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def add_ops(self, stem, *ops, before=""):
        self.write(f"ops/{stem}_ops.cc", "".join(f'REGISTER_OP("{op}");\n' for op in ops))
        kernel = 'REGISTER_KERNEL_BUILDER(Name("{0}").Device(DEVICE_CPU), {1}Op);\n'
        kernels = [kernel.format(op, op.strip("_").removesuffix("Op")) for op in ops]
        self.write(f"kernels/{stem}_op.cc", before + "".join(kernels))

    def graph(self, *nodes, name="net"):
        """Each node is `name op [input ...]`, and computes floats."""
        text = ""
        for node_name, op, *inputs in map(str.split, nodes):
            edges = "".join(f'input: "{source}" ' for source in inputs)
            kind = 'attr { key: "T" value { type: DT_FLOAT } }'
            text += f'node {{ name: "{node_name}" op: "{op}" {edges}{kind} }}\n'
        path = self.folder / f"{name}.pbtxt"
        path.write_text(text)
        return path

    def run(self, *arguments, root=None):
        places = ["--tf-source", root or self.root, "--out", self.out]
        return CliRunner().invoke(main, ["plan", *map(str, [*arguments, *places])])

    def plan(self, *arguments, root=None):
        result = self.run(*arguments, root=root)
        assert result.exit_code == 0, result.output or result.exception
        return json.loads((self.out / "plan.json").read_text())

    def refusal(self, *arguments, root=None):
        result = self.run(*arguments, root=root)
        assert result.exit_code == 2, result.output or result.exception
        return result.output

    def sources(self):
        lines = (self.out / "sources.txt").read_text().splitlines()
        return {line.removeprefix(CORE) for line in lines}

    def assert_header(self, conditions):
        """Has the compiler judge `ops_to_register.h`."""
        checks = "".join(f'static_assert({condition}, "");\n' for condition in conditions)
        done = subprocess.run(
            ["g++", "-std=c++11", "-fsyntax-only", f"-I{self.out}", "-xc++", "-"],
            input=f'#include "ops_to_register.h"\n{checks}',
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr


@pytest.fixture
def tree(tmp_path: Path):
    return SmallTree(tmp_path)
