import pytest
from click.testing import CliRunner

from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.document import parse
from tftrim.check.suite.spec import OpCase
from tftrim.cli import main


@pytest.fixture(scope="session")
def tftrim():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(scope="session")
def write_graph():
    """Writes a model from a list of nodes, as a suite would describe them."""

    def write(path, nodes, seed="weights"):
        case = OpCase.model_validate(
            parse(f"{{name: net, op: ADD, graphs: {{main: {{nodes: {nodes}}}}}}}")
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(build_op_case(case, seed, path.parent)[0])
        return path

    return write
