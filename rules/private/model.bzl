"""Conversion: `tf_model`, and the action that it shares with `tf_app`."""

load(":providers.bzl", "ModelsInfo")
load(":python.bzl", "PYTHON_ATTRS", "paths", "run_step", "work_path")

visibility("//...")

_READ_AS_THEY_ARE = ("tflite", "litertlm", "task")

CONVERT_ATTRS = {
    "allow_code": attr.bool(doc = "Whether loading may run Python code that a model's file holds."),
    "graph_inputs": attr.string_dict(
        doc = "Where graphs start: a node's name, and its shape (`1x32x32x1`) or `\"\"` to keep its own.",
    ),
    "graph_outputs": attr.string_list(doc = "Where graphs end."),
    "_convert": attr.label(default = "//tools:convert_stage"),
    "_tensorflow": attr.label(default = "//tools:tensorflow"),
}

def conversion(ctx, files):
    """What a step needs to find and convert `files` as the rule's CONVERT_ATTRS say."""
    inputs = [name + "=" + shape if shape else name for name, shape in ctx.attr.graph_inputs.items()]
    needs_tensorflow = any([file.extension not in _READ_AS_THEY_ARE for file in files])
    return struct(
        request = {
            "allow_code": ctx.attr.allow_code,
            "files": paths(files),
            "graph_inputs": inputs,
            "graph_outputs": ctx.attr.graph_outputs,
        },
        tools = [ctx.attr._convert] + ([ctx.attr._tensorflow] if needs_tensorflow else []),
    )

def _tf_model_impl(ctx):
    if ctx.attr.quantize == "int8" and not ctx.files.calibration:
        fail("quantize = \"int8\" needs typical inputs in `calibration`.")
    if ctx.files.calibration and not ctx.attr.quantize:
        fail("`calibration` has no effect without `quantize`.")

    model = ctx.actions.declare_file(ctx.label.name + ".tflite")
    report = ctx.actions.declare_file(ctx.label.name + ".report.txt")
    record = ctx.actions.declare_file(work_path(ctx, "converted"))
    convert = conversion(ctx, ctx.files.srcs)
    run_step(
        ctx,
        step = "convert_model",
        request = {
            "calibration": paths(ctx.files.calibration),
            "model": model.path,
            "pixel_range": ctx.attr.pixel_range,
            "quantize": ctx.attr.quantize,
            "record": record.path,
            "report": report.path,
            "sources": convert.request,
        },
        tools = convert.tools,
        inputs = ctx.files.srcs + ctx.files.calibration,
        outputs = [model, report, record],
        mnemonic = "TfConvert",
        progress_message = "Converting %{label}",
    )
    return [
        DefaultInfo(files = depset([model])),
        OutputGroupInfo(report = [report]),
        ModelsInfo(record = record, originals = depset(ctx.files.srcs)),
    ]

tf_model = rule(
    implementation = _tf_model_impl,
    doc = "Converts one TensorFlow model to `<name>.tflite`, and writes `<name>.report.txt`.",
    attrs = PYTHON_ATTRS | CONVERT_ATTRS | {
        "calibration": attr.label_list(allow_files = True, doc = "Typical inputs: .npy, .npz or images."),
        "pixel_range": attr.int_list(
            default = [0, 1],
            doc = "What black and white become when an image feeds a float input.",
        ),
        "quantize": attr.string(values = ["", "float16", "dynamic-range", "int8"]),
        "srcs": attr.label_list(
            allow_files = True,
            allow_empty = False,
            mandatory = True,
            doc = "Every file of the model.",
        ),
    },
)
