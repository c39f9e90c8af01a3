"""`tf_static_library`."""

load(":providers.bzl", "RuntimeInfo")
load(":targets.bzl", "HOST_ATTRS", "TARGETS", "expand", "host_of")

visibility("//...")

def _static_library_impl(ctx):
    [target] = expand(ctx.attr.target, host_of(ctx))
    folder = ctx.attr.app[RuntimeInfo].libraries[target]
    name, pattern = ("{}.lib", "*_static.lib") if target.startswith("windows") else ("lib{}.a", "*.a")
    library = ctx.actions.declare_file(name.format(ctx.label.name))
    ctx.actions.run_shell(
        command = 'cp "$1"/{} "$2"'.format(pattern),
        arguments = [folder.path, library.path],
        inputs = [folder],
        outputs = [library],
        mnemonic = "TfCopy",
    )
    return [DefaultInfo(files = depset([library]))]

tf_static_library = rule(
    implementation = _static_library_impl,
    doc = "An app's static library as a file of its own, which is what `cc_library` takes.",
    attrs = HOST_ATTRS | {
        "app": attr.label(providers = [RuntimeInfo], mandatory = True),
        "target": attr.string(default = "host", values = TARGETS + ["host"]),
    },
)
