"""`tf_static_library`."""

load(":providers.bzl", "RuntimeInfo")
load(":python.bzl", "PYTHON_ATTRS", "run_step")
load(":targets.bzl", "HOST_ATTRS", "TARGETS", "expand", "host_of")

visibility("//...")

def _static_library_impl(ctx):
    [target] = expand(ctx.attr.target, host_of(ctx))
    runtime = ctx.attr.app[RuntimeInfo]
    folder = runtime.libraries[target]
    name = "{}.lib" if target.startswith("windows") else "lib{}.a"
    library = ctx.actions.declare_file(name.format(ctx.label.name))
    run_step(
        ctx,
        step = "copy_library",
        request = {"libraries": folder.path, "library": library.path, "options": runtime.options, "target": target},
        tools = [ctx.attr._copy],
        inputs = [folder],
        outputs = [library],
        mnemonic = "TfCopy",
    )
    return [DefaultInfo(files = depset([library]))]

tf_static_library = rule(
    implementation = _static_library_impl,
    doc = "An app's static library as a file of its own, which is what `cc_library` takes.",
    attrs = PYTHON_ATTRS | HOST_ATTRS | {
        "app": attr.label(providers = [RuntimeInfo], mandatory = True),
        "target": attr.string(default = "host", values = TARGETS + ["host"]),
        "_copy": attr.label(default = "//tools:copy_stage"),
    },
)
