"""What differs between the systems that repository rules run on."""

def is_windows(repository_ctx):
    return repository_ctx.os.name.startswith("windows")

def is_absolute(path):
    return path.startswith("/") or path[1:3] in (":/", ":\\")

def path_folders(repository_ctx):
    separator = ";" if is_windows(repository_ctx) else ":"
    return repository_ctx.getenv("PATH", "").split(separator)

def existing_files(repository_ctx, places):
    """The real paths of those that exist. The rule runs again when one comes or goes.

    Args:
      repository_ctx: of the repository rule.
      places: paths. Those that are not absolute are passed over.

    Returns:
      A list of strings, in the same order.
    """
    paths = [repository_ctx.path(place) for place in places if is_absolute(place)]
    for path in paths:
        repository_ctx.watch(path)
    return [str(path.realpath) for path in paths if path.exists]
