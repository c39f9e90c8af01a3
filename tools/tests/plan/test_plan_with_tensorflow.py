"""Holds plans against the installed TensorFlow."""

import os
import re
import subprocess
from pathlib import Path

import pytest
import tensorflow as tf
from tensorflow.python.framework import kernels, op_def_registry
from tensorflow.python.tools import selective_registration_header_lib as upstream

from tftrim.convert.graph.stored import read_meta_graphs
from tftrim.load import find_models
from tftrim.plan.scan.index import scan
from tftrim.plan.scan.tree import Tree

OPS = """
#include "tensorflow/core/framework/op.h"
REGISTER_OP("TftrimTwice").Input("x: T").Output("y: T").Attr("T: type");
REGISTER_OP("TftrimUnused").Input("x: float");
"""
KERNEL = r"""
#include "tensorflow/core/framework/op_kernel.h"
#include "tensorflow/core/framework/register_types.h"
namespace tensorflow {
template <typename T>
struct TwiceOp : OpKernel {
  using OpKernel::OpKernel;
  void Compute(OpKernelContext* context) override {
    Tensor* y = nullptr;
    OP_REQUIRES_OK(context, context->allocate_output(0, TensorShape(), &y));
    y->scalar<T>()() = 2 * context->input(0).scalar<T>()();
  }
};
#define REGISTER(T) \
  REGISTER_KERNEL_BUILDER(Name("TftrimTwice").Device(DEVICE_CPU).TypeConstraint<T>("T"), TwiceOp<T>)
REGISTER(float);
REGISTER(double);
}
"""
APP = """
#include "tensorflow_link.hpp"
extern "C" void Start() { %s }
"""
# The installed TensorFlow has these kernels already, so their files here only look the part.
INERT = "#define REGISTER_OP(...)\n#define REGISTER_KERNEL_BUILDER(...)\n"


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_anchors_keep_kernels_in_a_static_library(tree):
    for name in ("kernels/constant_op.cc", "ops/constant_ops.cc"):
        tree.write(name, INERT + (tree.root / "tensorflow/core" / name).read_text())
    tree.write("ops/own_ops.cc", OPS)
    tree.write("kernels/twice_op.cc", KERNEL)
    tree.add_ops("other", "Other", before="#error It was not selected.\n")
    tree.plan(tree.graph("a TftrimTwice"))

    build = tree.folder / "build"
    # The installed libraries are not a mobile build.
    flags = " ".join([*tf.sysconfig.get_compile_flags(), "-UIS_MOBILE_PLATFORM", "-O0", "-w"])
    run("cmake", "-S", tree.out, "-B", build, f"-DCMAKE_CXX_FLAGS={flags}")
    run("cmake", "--build", build)
    assert not list(build.rglob("*other*"))

    def load(name, body):
        source, library = tree.folder / f"{name}.cc", tree.folder / f"{name}.so"
        source.write_text(APP % body)
        inputs = [source, build / "libtensorflow_trimmed.a", *tf.sysconfig.get_link_flags()]
        run("g++", "-shared", "-fPIC", f"-I{tree.out}", *inputs, "-o", library)
        return tf.load_op_library(str(library))

    load("unanchored", "")
    assert op_def_registry.get("TftrimTwice") is None
    assert not kernels.get_registered_kernels_for_op("TftrimTwice").kernel

    ops = load("anchored", "tensorflow_link_modules();")
    assert ops.tftrim_twice(tf.constant(21.0)) == 42
    assert op_def_registry.get("TftrimUnused") is None
    with pytest.raises(tf.errors.NotFoundError):
        ops.tftrim_twice(tf.constant(21.0, tf.float64))


def folder_from(variable):
    if not os.environ.get(variable):
        pytest.skip(f"not run: {variable} is not set")
    return Path(os.environ[variable])


def test_the_header_admits_all_that_tensorflows_own_does(tree):
    corpus = folder_from("TFTRIM_CORPUS")
    models = find_models(sorted(p for p in corpus.iterdir() if re.match("pb_|ckpt_|sm_", p.name)))
    assert len(models) >= 10
    for model in models:
        graph_def = read_meta_graphs(model)[0].graph_def
        file = tree.folder / "graph.pb"
        file.write_bytes(graph_def.SerializeToString())
        pairs = upstream.get_ops_and_kernels(
            "rawproto", [str(file)], "NoOp:NoOp,_Recv:RecvOp,_Send:SendOp"
        )
        functions = graph_def.library.function
        nodes = [*graph_def.node, *(node for function in functions for node in function.node_def)]
        tree.add_ops("all", *{node.op for node in nodes})
        tree.plan(model.path)
        tree.assert_header(
            f'SHOULD_REGISTER_OP("{op}") && SHOULD_REGISTER_OP_KERNEL("{kernel_class}")'
            for op, kernel_class in pairs
        )


# Only a machine with a TensorFlow checkout can run this, so elsewhere it is no test at all.
if os.environ.get("TFTRIM_TF_SOURCE"):

    def test_a_real_tree_is_covered():
        index = scan(Tree(folder_from("TFTRIM_TF_SOURCE")))
        registered = kernels.get_all_registered_kernels().kernel
        wanted = {
            op
            for op in {kernel.op for kernel in registered if kernel.device_type == "CPU"}
            if any(
                name.startswith("tensorflow/core/ops/") for name in index.definitions.get(op, ())
            )
        }
        missing = sorted(wanted - index.kernels.keys())
        print(f"Of {len(wanted)} ops, no kernel was found for {missing}.")
        assert len(wanted) > 1000 and len(missing) <= len(wanted) // 100
