"""The pinned buildifier, for the lint test."""

load(":python.bzl", "find_python")

visibility("//...")

_VERSION = "8.5.1"

def _buildifier_repository_impl(repository_ctx):
    repository_ctx.file("BUILD", 'exports_files(["buildifier"])\n')
    on_path = repository_ctx.which("buildifier")
    if on_path and _VERSION in repository_ctx.execute([on_path, "--version"]).stdout.split():
        repository_ctx.symlink(on_path, "buildifier")
        return

    tools = repository_ctx.path(repository_ctx.attr._installer).dirname.dirname
    python = find_python(repository_ctx).program
    result = repository_ctx.execute(
        [python, "-B", "-m", "bootstrap.conda_forge", "buildifier=" + _VERSION],
        environment = {"PYTHONPATH": str(tools)},
    )
    if result.return_code != 0:
        fail("{}Put buildifier {} on PATH.".format(result.stderr, _VERSION))
    program = result.stdout.strip() + "/bin/buildifier"
    repository_ctx.watch(program)
    repository_ctx.symlink(program, "buildifier")

buildifier_repository = repository_rule(
    implementation = _buildifier_repository_impl,
    attrs = {"_installer": attr.label(default = "//tools:bootstrap/conda_forge.py")},
)
