"""The folder of real models that TFTRIM_CORPUS names, as declared inputs."""

load(":machine.bzl", "is_absolute")

visibility("//...")

_BUILD = """\
filegroup(
    name = "files",
    srcs = glob(["corpus/**"], allow_empty = True),
    visibility = ["//visibility:public"],
)
"""

def _corpus_repository_impl(repository_ctx):
    repository_ctx.file("BUILD", _BUILD)
    setting = repository_ctx.os.environ.get("TFTRIM_CORPUS")
    if not setting:
        return
    folder = repository_ctx.path(setting) if is_absolute(setting) else repository_ctx.workspace_root.get_child(setting)
    if not folder.is_dir:
        fail("TFTRIM_CORPUS is {}, which is not a folder. Correct it or unset it.".format(folder))
    repository_ctx.symlink(folder, "corpus")

corpus_repository = repository_rule(
    implementation = _corpus_repository_impl,
    doc = "Gives `:files`, which is empty when TFTRIM_CORPUS is not set.",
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
