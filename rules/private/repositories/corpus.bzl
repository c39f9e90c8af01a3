"""The folder of real models that TFTRIM_CORPUS names, as declared inputs."""

load(":machine.bzl", "is_absolute")

visibility("//...")

_BUILD = """\
filegroup(
    name = "files",
    srcs = glob(["corpus/**"], allow_empty = True),
    visibility = ["//visibility:public"],
)

constraint_setting(name = "presence", default_constraint_value = ":{}")

constraint_value(name = "absent", constraint_setting = ":presence")

constraint_value(name = "present", constraint_setting = ":presence", visibility = ["//visibility:public"])
"""

def _corpus_repository_impl(repository_ctx):
    setting = repository_ctx.os.environ.get("TFTRIM_CORPUS")
    repository_ctx.file("BUILD", _BUILD.format("present" if setting else "absent"))
    if not setting:
        return
    folder = repository_ctx.path(setting) if is_absolute(setting) else repository_ctx.workspace_root.get_child(setting)
    if not folder.is_dir:
        fail("TFTRIM_CORPUS is {}, which is not a folder. Correct it or unset it.".format(folder))
    repository_ctx.symlink(folder, "corpus")

corpus_repository = repository_rule(
    implementation = _corpus_repository_impl,
    doc = "Gives `:files`, and the constraint `:present`. Without TFTRIM_CORPUS they are empty and unmet.",
    environ = ["TFTRIM_CORPUS"],
)

def corpus_folder(files):
    """Says where the corpus is.

    Args:
      files: those of `@tftrim_corpus//:files`.

    Returns:
      Its `path` in an action and its `short_path` in runfiles, or None if there is no corpus.
    """
    if not files:
        return None
    below = files[0].owner.name.removeprefix("corpus")
    return struct(path = files[0].path.removesuffix(below), short_path = files[0].short_path.removesuffix(below))
