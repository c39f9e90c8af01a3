"""Which emulators the machine has, as an input: installing one reruns what was `not run`."""

visibility("//...")

_PROGRAMS = ["ld64.lld", "ld64.lld-19", "qemu-aarch64", "qemu-arm", "qemu-x86_64", "wine", "wine64"]
_C_LIBRARIES = ["/usr/aarch64-linux-gnu/lib/libc.so.6", "/usr/arm-linux-gnueabi/lib/libc.so.6"]

def _emulators_repository_impl(repository_ctx):
    folders = repository_ctx.os.environ.get("PATH", "").split(":")
    places = [folder + "/" + name for folder in folders if folder.startswith("/") for name in _PROGRAMS]
    found = {}
    for place in places + _C_LIBRARIES:
        path = repository_ctx.path(place)
        repository_ctx.watch(path)
        if path.exists:
            found[str(path.realpath)] = True
    repository_ctx.file("fingerprint", "\n".join(sorted(found)), executable = False)
    repository_ctx.file("BUILD", 'exports_files(["fingerprint"])\n')

emulators_repository = repository_rule(
    implementation = _emulators_repository_impl,
    environ = ["PATH"],
)
