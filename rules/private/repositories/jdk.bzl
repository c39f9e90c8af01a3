"""Where the machine's javac is, as an input. Without one the file is empty, and only Java fails."""

visibility("//...")

def _jdk_repository_impl(repository_ctx):
    environ = repository_ctx.os.environ
    folders = [environ["JAVA_HOME"] + "/bin"] if environ.get("JAVA_HOME") else []
    folders += environ.get("PATH", "").split(":")
    found = ""
    for path in [repository_ctx.path(folder + "/javac") for folder in folders if folder.startswith("/")]:
        repository_ctx.watch(path)
        if path.exists:
            found = str(path.realpath)
            break
    repository_ctx.file("javac.txt", found, executable = False)
    repository_ctx.file("BUILD", 'exports_files(["javac.txt"])\n')

jdk_repository = repository_rule(
    implementation = _jdk_repository_impl,
    environ = ["JAVA_HOME", "PATH"],
)
