"""Declares the repositories that the rules use. Each is fetched only when a target needs it."""

load(":corpus.bzl", "corpus_repository")
load(":emulators.bzl", "emulators_repository")
load(":jdk.bzl", "jdk_repository")
load(":linter.bzl", "linter_repository")
load(":python.bzl", "python_repository")

visibility("//...")

# buildifier: disable=unnamed-macro
def tftrim_repositories():
    """Call this from WORKSPACE."""
    corpus_repository(name = "tftrim_corpus")
    emulators_repository(name = "tftrim_emulators")
    jdk_repository(name = "tftrim_jdk")
    linter_repository(name = "tftrim_actionlint", program = "actionlint", version = "1.7.12")
    linter_repository(name = "tftrim_buildifier", program = "buildifier", version = "8.5.1")
    python_repository(name = "tftrim_python")

def _repositories_impl(module_ctx):
    tftrim_repositories()
    return module_ctx.extension_metadata(reproducible = True)

repositories = module_extension(implementation = _repositories_impl)
