"""Programs for the build machine that use an app's runtime."""

load(":providers.bzl", "RuntimeInfo")
load(":python.bzl", "PYTHON_ATTRS", "launcher", "paths", "run_step")
load(":runtime.bzl", "include_roots")
load(":targets.bzl", "HOST_ATTRS", "host_of")

visibility("//...")

_BINARY_ATTRS = PYTHON_ATTRS | HOST_ATTRS | {
    "app": attr.label(providers = [RuntimeInfo], mandatory = True),
    "data": attr.label_list(allow_files = True, doc = "Files that the program reads."),
}

def _tf_binary_impl(ctx):
    runtime = ctx.attr.app[RuntimeInfo]
    libraries = runtime.libraries[host_of(ctx)]
    program = ctx.actions.declare_file(ctx.label.name + (".exe" if host_of(ctx).startswith("windows") else ""))
    run_step(
        ctx,
        step = "link_program",
        request = {
            "imports": ctx.attr.imports,
            "include_dirs": [runtime.include.path] + include_roots(ctx),
            "libraries": libraries.path,
            "options": runtime.options,
            "program": program.path,
            "srcs": paths(ctx.files.srcs),
            "target": host_of(ctx),
        },
        tools = [ctx.attr._link],
        inputs = ctx.files.srcs + [libraries, runtime.include],
        outputs = [program],
        mnemonic = "TfLink",
        progress_message = "Building the program %{label}",
    )
    return [DefaultInfo(executable = program, runfiles = ctx.runfiles(runtime.common + ctx.files.data))]

tf_binary = rule(
    implementation = _tf_binary_impl,
    doc = "A C or C++ program, for `bazel run`, linked with the host's build of an app.",
    executable = True,
    attrs = _BINARY_ATTRS | {
        "imports": attr.string_list_dict(doc = "More system functions that it calls, by library."),
        "srcs": attr.label_list(allow_files = True, mandatory = True, allow_empty = False),
        "_link": attr.label(default = "//tools:link_stage"),
    },
)

def _tf_py_binary_impl(ctx):
    runtime = ctx.attr.app[RuntimeInfo]
    folder = "$(RUNFILES)/" + runtime.folder
    return [launcher(
        ctx,
        data = ctx.attr.data + [ctx.attr._packages],
        script = ctx.file.main,
        env = {name: value.replace("$(APP_DIR)", folder) for name, value in ctx.attr.env.items()},
        files = [ctx.file.main, runtime.libraries[host_of(ctx)]] + runtime.common,
    )]

tf_py_binary = rule(
    implementation = _tf_py_binary_impl,
    doc = "A Python program, for `bazel run`, that loads the host's build of an app.",
    executable = True,
    attrs = _BINARY_ATTRS | {
        "env": attr.string_dict(doc = "Its environment. `$(APP_DIR)` is the app's output folder."),
        "main": attr.label(allow_single_file = [".py"], mandatory = True),
        "_packages": attr.label(default = "//tools:host_program"),
    },
)
