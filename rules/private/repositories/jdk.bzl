"""Where the machine's javac is, as an input. Without one the file is empty, and only Java fails."""

load(":machine.bzl", "existing_files", "is_windows", "path_folders")

visibility("//...")

def _jdk_repository_impl(repository_ctx):
    environ = repository_ctx.os.environ
    folders = [environ["JAVA_HOME"] + "/bin"] if environ.get("JAVA_HOME") else []
    program = "/javac.exe" if is_windows(repository_ctx) else "/javac"
    found = existing_files(repository_ctx, [folder + program for folder in folders + path_folders(repository_ctx)])
    repository_ctx.file("javac.txt", found[0] if found else "", executable = False)
    repository_ctx.file("BUILD", 'exports_files(["javac.txt"])\n')

jdk_repository = repository_rule(
    implementation = _jdk_repository_impl,
    environ = ["JAVA_HOME", "PATH"],
)
