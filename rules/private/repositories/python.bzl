"""A virtual environment with the pinned Python packages, the compiler among them."""

load(":machine.bzl", "is_absolute", "is_windows")

visibility("//...")

_CANDIDATES = ["python3", "python3.13", "python3.12", "python3.11", "python3.10", "python"]

# Prints the real interpreter behind a shim or a virtual environment, if it will do.
_PROBE = "; ".join([
    "import importlib.util, os, sys",
    "assert (3, 10) <= sys.version_info[:2] <= (3, 13), 'it is Python %d.%d' % sys.version_info[:2]",
    "assert importlib.util.find_spec('pip') or importlib.util.find_spec('ensurepip'), 'it has no pip'",
    "print(os.path.realpath(sys._base_executable))",
])

_INSTALL_SECONDS = 3600

def find_python(repository_ctx):
    """Finds a Python that TensorFlow supports, or says what to install.

    Args:
      repository_ctx: of the repository rule that needs it.

    Returns:
      A struct: `program` has pip, and `base` is the interpreter behind it.
    """
    chosen = repository_ctx.os.environ.get("TFTRIM_PYTHON")
    refusals = []
    for name in [chosen] if chosen else _CANDIDATES:
        program = repository_ctx.path(name) if "/" in name or is_absolute(name) else repository_ctx.which(name)
        if not program or not program.exists:
            refusals.append("  {}: not found".format(name))
            continue
        probe = repository_ctx.execute([program, "-c", _PROBE])
        if probe.return_code == 0:
            return struct(program = program, base = probe.stdout.strip())
        reason = probe.stderr.strip().split("\n")[-1].removeprefix("AssertionError: ")
        refusals.append("  {}: {}".format(program, reason))
    fail("\n".join(["tftrim needs Python 3.10 to 3.13, with pip."] + refusals + [
        "Install one (on Debian: apt-get install python3 python3-pip), " +
        "or set TFTRIM_PYTHON to its path.",
    ]))

def _make_environment(repository_ctx, base):
    if is_windows(repository_ctx):
        # A link to python.exe would not find its DLLs. venv's launcher finds them through `home`.
        result = repository_ctx.execute([base, "-m", "venv", "--without-pip", "."])
        if result.return_code != 0:
            fail("{} could not make a virtual environment:\n{}".format(base, result.stderr))
        settings = "home = {}\n".format(base.rpartition("\\")[0])
    else:
        # With no `home` in it, the environment holds no path of this machine but the link's.
        repository_ctx.symlink(base, "bin/python")
        settings = ""
    settings += "include-system-site-packages = false\n"
    repository_ctx.file("pyvenv.cfg", settings, executable = False)

def _python_repository_impl(repository_ctx):
    installer = repository_ctx.path(repository_ctx.attr._installer)
    lock = repository_ctx.path(repository_ctx.attr._lock)
    python = find_python(repository_ctx)
    for path in [installer, lock, python.base]:
        repository_ctx.watch(path)
    _make_environment(repository_ctx, python.base)

    # The whole environment is inherited, and with it pip's index, proxy and certificate settings.
    repository_ctx.report_progress("Installing TensorFlow, the compiler and the other packages")
    result = repository_ctx.execute([python.program, installer, lock], timeout = _INSTALL_SECONDS)
    if result.return_code != 0:
        fail("pip could not install the packages in {}:\n{}".format(lock, result.stderr))

python_repository = repository_rule(
    implementation = _python_repository_impl,
    doc = "Gives `:interpreter`, and a filegroup for each package with all it needs.",
    attrs = {
        "_installer": attr.label(default = ":install_packages.py"),
        "_lock": attr.label(default = "//tools:requirements.txt"),
    },
    environ = ["TFTRIM_PYTHON"],
)
