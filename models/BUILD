load("//rules/private:files.bzl", "package_files")

filegroup(
    name = "tfsmart_models",
    srcs = glob([
        "tfsmart/*.ckpt.*",
        "tfsmart/*.pb",
    ]),
    visibility = ["//:__subpackages__"],
)

package_files()
