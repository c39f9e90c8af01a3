load(":files.bzl", "package_files")
load(":targets.bzl", "host_target")

exports_files(["launcher.py.tpl"])

HOSTS = {
    "linux-arm64": [
        "@platforms//os:linux",
        "@platforms//cpu:arm64",
    ],
    "linux-x86_64": [
        "@platforms//os:linux",
        "@platforms//cpu:x86_64",
    ],
    "macos-arm64": [
        "@platforms//os:macos",
        "@platforms//cpu:arm64",
    ],
    "windows-x86_64": [
        "@platforms//os:windows",
        "@platforms//cpu:x86_64",
    ],
}

[
    config_setting(
        name = host,
        constraint_values = constraints,
    )
    for host, constraints in HOSTS.items()
]

host_target(
    name = "host",
    target = select(
        {host: host for host in HOSTS},
        no_match_error = "tftrim's rules run on: " + ", ".join(HOSTS.keys()),
    ),
    visibility = ["//visibility:public"],
)

package_files(subpackages = ["//rules/private/repositories:files"])
