"""Each way in which a tree registers something, and each way in which it only seems to."""

import subprocess
import sys

import pytest

from tftrim.plan.framework import framework_files
from tftrim.plan.scan.index import scan
from tftrim.plan.scan.tree import Tree

FOO = 'REGISTER_KERNEL_BUILDER(Name("Foo").Device(DEVICE_CPU), FooOp);\n'
HEADERS = {
    "framework/types.h": """
#ifdef SLIM
#define TF_CALL_double(m)
#else
#define TF_CALL_double(m) m(double)
#endif
#define TF_CALL_REAL(m) m(float) TF_CALL_double(m)
struct Names { static constexpr const char* const kFoo = "Foo"; };
""",
    "kernels/common.h": r"""
#define REGISTER(OP, D, N, T) \
  REGISTER_KERNEL_BUILDER(Name(N).Device(DEVICE_##D).TypeConstraint<T>("T"), OP<D##Device, T>);
#define REGISTER2(OP, D, N, T0, T1) REGISTER(OP, D, N, T0) REGISTER(OP, D, N, T1)
""",
    "kernels/foo_impl.h": "\n" + FOO.replace('"Foo"', "OP_NAME"),
    "/third_party/xla/xla/tsl/vendored.h": f"#define ADD_FOO {FOO}",
}
INCLUDES = '#include "tensorflow/core/framework/types.h"\n#include "common.h"\n'
WAYS = {
    "plain": (FOO, ["FooOp"]),
    "system": (FOO.replace("REGISTER_", "REGISTER_SYSTEM_"), ["FooOp"]),
    "any device": (FOO.replace("CPU", "DEFAULT"), ["FooOp"]),
    "as saved on Windows": ("\ufeff" + FOO.replace(", ", ",\r\n  "), ["FooOp"]),
    "after a URL": (f'auto url = "a://b/*";\n{FOO}/* */', ["FooOp"]),
    "a header's wrapper": (
        'REGISTER2(Op, CPU, "Foo", float, int8);\nREGISTER(Op, GPU, "Foo", half);',
        ["Op<CPUDevice, float>", "Op<CPUDevice, int8>"],
    ),
    "a list of types": (
        '#define ONE(T) \\\n REGISTER(Op, CPU, "Foo", T)\nTF_CALL_REAL(ONE);',
        ["Op<CPUDevice, float>", "Op<CPUDevice, double>"],
    ),
    "a reused name": (
        f"#define R() {FOO.replace('Foo', 'Bar')}#undef R\n#define R() {FOO}R()",
        ["FooOp"],
    ),
    "stringized and variadic": (
        '#define R(n, ...) REGISTER_KERNEL_BUILDER(Name("F" #n).Device("CPU"), __VA_ARGS__)\n'
        "R(oo, Op<a, b>);",
        ["Op<a, b>"],
    ),
    "a constant": ('constexpr char kOp[] = "Foo";\n' + FOO.replace('"Foo"', "kOp"), ["FooOp"]),
    "a header's constant": (
        "static const char* const kFoo = Names::kFoo;\n" + FOO.replace('"Foo"', "kFoo"),
        ["FooOp"],
    ),
    "in a header": ('#define OP_NAME "Foo"\n#include "foo_impl.h"', ["FooOp"]),
    "a vendored header": ('#include "xla/tsl/vendored.h"\nADD_FOO', ["FooOp"]),
    "the C API": (
        'auto* b = TF_NewKernelBuilder("Foo", tensorflow::DEVICE_CPU, a, b, c);\n'
        'if (SHOULD_REGISTER_OP_KERNEL("CFoo")) {}',
        ["CFoo"],
    ),
    "without a GPU": (f"#if GOOGLE_CUDA\n#else\n{FOO}#endif", ["FooOp"]),
    "on some platforms": (f"#if GOOGLE_CUDA || defined(__ANDROID__)\n{FOO}#endif", ["FooOp"]),
    "comments": (f"// {FOO}/*\n{FOO}*/", []),
    "documentation": (f'auto doc = R"doc(\n{FOO})doc";', []),
    "never called": (f"#define R() {FOO}", []),
    "a GPU kernel": (FOO.replace("CPU", "GPU"), []),
    "only with a GPU": (
        f"#if (defined(GOOGLE_CUDA) && GOOGLE_CUDA) || TENSORFLOW_USE_ROCM\n{FOO}#endif",
        [],
    ),
    "switched off": (f"#if 0\n#ifdef A\n#else\n{FOO}#endif\n#endif", []),
}


@pytest.mark.parametrize("way", WAYS)
def test_ways_of_registering(tree, way):
    code, classes = WAYS[way]
    for name, text in HEADERS.items():
        tree.write(name, text)
    tree.write("kernels/foo.cc", code if code[0] == "\ufeff" else INCLUDES + code)
    for name in ("foo_test.cc", "foo_gpu.cu.cc", "testlib.cc"):
        tree.write(f"kernels/{name}", FOO)
    kernels = scan(Tree(tree.root)).kernels.get("Foo", [])
    assert [kernel.class_name for kernel in kernels] == classes
    assert {kernel.source for kernel in kernels} <= {"tensorflow/core/kernels/foo.cc"}


def test_ways_of_defining(tree):
    tree.write("ops/a.cc", '#define OP(n) REGISTER_OP(#n "V2").Input("x")\nOP(A);')
    tree.write("/tensorflow/c/kernels/ops/b.cc", 'auto* b = TF_NewOpDefinitionBuilder("B");')
    tree.write("/tensorflow/contrib/rnn/ops/c.cc", 'REGISTER_OP("C");')
    definitions = scan(Tree(tree.root)).definitions
    assert [definitions[op][0].rpartition("/")[2] for op in ("AV2", "B", "C")] == [
        "a.cc",
        "b.cc",
        "c.cc",
    ]


def test_the_framework_of_2_x_is_spread_over_packages_and_repositories(tree):
    tree.write(
        "BUILD",
        'filegroup(name = "mobile_srcs", srcs = ["//tensorflow/core/util:all", '
        '"@local_xla//xla/tsl:all", "@eigen//:all"] + if_cuda(["cuda.cc"]))',
    )
    tree.write("util/BUILD", 'filegroup(name = "all", srcs = glob(["**/*.cc"], exclude = ["b*"]))')
    tree.write(
        "/third_party/xla/xla/tsl/BUILD",
        'alias(name = "all", actual = "//xla/tsl:env")\nfilegroup(name = "env", '
        'srcs = select({":other": ["other.cc"], "//conditions:default": ["env.cc"]}))',
    )
    for name in ("cuda.cc", "util/a.cc", "util/b.cc", "util/own/BUILD", "util/own/c.cc"):
        tree.write(name, "")
    for name in ("env.cc", "other.cc"):
        tree.write(f"/third_party/xla/xla/tsl/{name}", "")
    files, _ = framework_files(Tree(tree.root))
    assert files == {"tensorflow/core/util/a.cc", "third_party/xla/xla/tsl/env.cc"}


def test_the_framework_of_1_x_is_one_package(tree):
    tree.write(
        "BUILD",
        'filegroup(name = "android_srcs", srcs = [":generated"] + '
        'glob(["lib/**/*.cc", "platform/**/*.cc"], exclude = ["platform/windows/**/*"]))',
    )
    wanted = ("lib/core/status.cc", "platform/posix/env.cc")
    for name in (*wanted, "platform/windows/env.cc", "lib/core/status_test.cc"):
        tree.write(name, "")
    assert framework_files(Tree(tree.root))[0] == {f"tensorflow/core/{name}" for name in wanted}


def test_scanning_does_not_import_tensorflow(tree):
    program = (
        "import pathlib, sys, tftrim.cli.plan; from tftrim.plan.scan import index, tree;"
        "assert index.scan(tree.Tree(pathlib.Path(sys.argv[1]))).kernels;"
        "assert 'tensorflow' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, tree.root], check=True)
