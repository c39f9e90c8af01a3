"""Which emulators the machine has, as an input: installing one reruns what was `not run`."""

load(":machine.bzl", "existing_files", "is_windows", "path_folders")

visibility("//...")

_PROGRAMS = ["ld64.lld", "ld64.lld-19", "qemu-aarch64", "qemu-arm", "qemu-x86_64", "wine", "wine64"]
_C_LIBRARIES = ["/usr/aarch64-linux-gnu/lib/libc.so.6", "/usr/arm-linux-gnueabi/lib/libc.so.6"]

def _emulators_repository_impl(repository_ctx):
    places = [folder + "/" + name for folder in path_folders(repository_ctx) for name in _PROGRAMS]
    found = [] if is_windows(repository_ctx) else existing_files(repository_ctx, places + _C_LIBRARIES)
    repository_ctx.file("fingerprint", "\n".join(sorted(depset(found).to_list())), executable = False)
    repository_ctx.file("BUILD", 'exports_files(["fingerprint"])\n')

emulators_repository = repository_rule(
    implementation = _emulators_repository_impl,
    environ = ["PATH"],
)
