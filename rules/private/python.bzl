"""Runs Python from the pinned environment, as a build action, a program or a test."""

load("//rules/private/repositories:corpus.bzl", "corpus_folder")

visibility("//...")

PYTHON_ATTRS = {
    "_interpreter": attr.label(default = "@tftrim_python//:interpreter"),
    "_launcher": attr.label(default = ":launcher.py.tpl", allow_single_file = True),
    "_package": attr.label(default = "//tools:tftrim/__init__.py", allow_single_file = True),
}

def _python(ctx):
    return [file for file in ctx.files._interpreter if file.basename != "pyvenv.cfg"][0]

def _import_root(package_path):
    return package_path.removesuffix("/tftrim/__init__.py")

def paths(files):
    return [file.path for file in files]

def work_path(ctx, name):
    """Where an intermediate output goes: outside the folder that users ship."""
    return "_{}/{}".format(ctx.label.name, name)

def _package_output_dir(ctx):
    return "".join([part + "/" for part in [ctx.bin_dir.path, ctx.label.workspace_root, ctx.label.package] if part])

def run_step(ctx, step, request, tools, inputs, outputs, **kwargs):
    """Runs `tftrim.bazel.<step>` as an action.

    Args:
      ctx: of a rule with PYTHON_ATTRS.
      step: the module's name.
      request: a dict of the fields of the step's `Request`.
      tools: the targets that hold the code and packages which the step imports.
      inputs: the other files that it reads.
      outputs: the files and folders that it writes.
      **kwargs: for `ctx.actions.run`.
    """

    # A long list of models would not fit in one argument.
    output = outputs[0].path.removeprefix(_package_output_dir(ctx))
    request_file = ctx.actions.declare_file(work_path(ctx, "requests/{}.json".format(output)))
    ctx.actions.write(request_file, json.encode(request))

    ctx.actions.run(
        executable = _python(ctx),
        arguments = ["-m", "tftrim.bazel." + step, request_file.path],
        inputs = depset(inputs + [request_file], transitive = [tool.files for tool in [ctx.attr._interpreter] + tools]),
        outputs = outputs,
        env = {
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONHASHSEED": "0",
            "PYTHONPATH": _import_root(ctx.file._package.path),
            "PYTHONUTF8": "1",
        },
        **kwargs
    )

def _batch_file(ctx, python, program):
    """Stands in for the `#!` line, which Windows does not read."""
    batch = ctx.actions.declare_file(ctx.label.name + ".bat")
    lines = [
        '@if not exist "{python}" (echo tftrim needs the flag --enable_runfiles on Windows. 1>&2 & exit /b 2)',
        '@"{python}" "{program}" %*',
        "@exit /b %errorlevel%",
    ]
    names = {"program": program.short_path, "python": python.short_path.replace("/", "\\")}
    ctx.actions.write(batch, "".join([line.format(**names) + "\r\n" for line in lines]), is_executable = True)
    return batch

def launcher(ctx, data, module = None, script = None, arguments = [], env = {}, files = []):
    """Makes a rule executable.

    Args:
      ctx: of a rule with PYTHON_ATTRS.
      data: the targets whose files the program needs.
      module: the module to run, or else
      script: the file to run.
      arguments: put before the caller's.
      env: environment variables, in which `$(RUNFILES)` is the absolute runfiles folder.
      files: more files that the program needs.

    Returns:
      The rule's DefaultInfo.
    """
    settings = {
        "arguments": arguments,
        "env": env,
        "module": module,
        "script": script.short_path if script else None,
        "tools": _import_root(ctx.file._package.short_path),
    }
    python = _python(ctx)
    program = ctx.actions.declare_file(ctx.label.name + ".launcher")
    ctx.actions.expand_template(
        template = ctx.file._launcher,
        output = program,
        substitutions = {
            "{python}": python.short_path,
            "{settings}": json.encode(json.encode(settings)),
        },
        is_executable = True,
    )
    executable = _batch_file(ctx, python, program) if python.extension == "exe" else program
    needed = depset(files + [program], transitive = [target.files for target in [ctx.attr._interpreter] + data])
    return DefaultInfo(executable = executable, runfiles = ctx.runfiles(transitive_files = needed))

def _python_program_impl(ctx):
    env = {name: ctx.expand_location(value, ctx.attr.data) for name, value in ctx.attr.env.items()}
    corpus = corpus_folder(ctx.files.corpus)
    if corpus:
        env["TFTRIM_CORPUS"] = "$(RUNFILES)/" + corpus.short_path
    return [launcher(
        ctx,
        data = ctx.attr.data,
        module = ctx.attr.module,
        arguments = ctx.attr.arguments,
        env = env,
        files = ctx.files.corpus,
    )]

def _python_test_impl(ctx):
    return _python_program_impl(ctx) + [RunEnvironmentInfo(inherited_environment = ctx.attr.env_inherit)]

_PROGRAM_ATTRS = PYTHON_ATTRS | {
    "arguments": attr.string_list(),
    "corpus": attr.label(),
    "data": attr.label_list(allow_files = True),
    "env": attr.string_dict(),
    "module": attr.string(mandatory = True),
}

python_binary = rule(implementation = _python_program_impl, attrs = _PROGRAM_ATTRS, executable = True)

python_test = rule(
    implementation = _python_test_impl,
    attrs = _PROGRAM_ATTRS | {"env_inherit": attr.string_list()},
    test = True,
)
