"""The names in tftrim/targets.py, which Bazel needs before it can run Python. A test compares them."""

visibility("//...")

TARGETS = [
    "android-arm64",
    "android-armv7",
    "android-x86_64",
    "ios-arm64",
    "ios-sim-arm64",
    "ios-sim-x86_64",
    "windows-x86_64",
    "windows-arm64",
    "linux-x86_64",
    "linux-arm64",
    "macos-arm64",
]

GROUPS = ["android", "ios", "windows", "host"]

_HostInfo = provider("The target that the build machine runs natively.", fields = ["name"])

HOST_ATTRS = {"_host": attr.label(default = ":host", cfg = "exec")}

def _host_target_impl(ctx):
    return [_HostInfo(name = ctx.attr.target)]

host_target = rule(implementation = _host_target_impl, attrs = {"target": attr.string(values = TARGETS)})

def host_of(ctx):
    return ctx.attr._host[_HostInfo].name

def expand(name, host = "host"):
    """The targets that a group's or a target's name stands for.

    Args:
      name: a target or a group.
      host: what `host` stands for. Only a rule can know it; a macro leaves it as it is.

    Returns:
      A list of names.
    """
    if name == "host":
        return [host]
    if name not in TARGETS + GROUPS:
        fail("Unknown target '{}'. Targets: {}. Groups: {}.".format(name, ", ".join(TARGETS), ", ".join(GROUPS)))
    return [target for target in TARGETS if name in (target, target.partition("-")[0])]
