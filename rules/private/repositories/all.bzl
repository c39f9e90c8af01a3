"""Declares the repositories that the rules use. Each is fetched only when a target needs it."""

load(":buildifier.bzl", "buildifier_repository")
load(":corpus.bzl", "corpus_repository")
load(":emulators.bzl", "emulators_repository")
load(":jdk.bzl", "jdk_repository")
load(":python.bzl", "python_repository")

visibility("//...")

# buildifier: disable=unnamed-macro
def tftrim_repositories():
    """Call this from WORKSPACE."""
    buildifier_repository(name = "tftrim_buildifier")
    corpus_repository(name = "tftrim_corpus")
    emulators_repository(name = "tftrim_emulators")
    jdk_repository(name = "tftrim_jdk")
    python_repository(name = "tftrim_python")

def _repositories_impl(module_ctx):
    tftrim_repositories()
    return module_ctx.extension_metadata(reproducible = True)

repositories = module_extension(implementation = _repositories_impl)
