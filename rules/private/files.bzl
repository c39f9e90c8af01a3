"""Lists of source files."""

visibility("//...")

def source_glob(include, exclude = []):
    """A glob without what Python and its tools leave beside the sources."""
    litter = ["**/__pycache__/**", "**/.*/**"]
    return native.glob(include, exclude = exclude + litter, allow_empty = True)

def package_files(name = "files", subpackages = []):
    """Every file of the package, for the linters and the Python tests."""
    native.filegroup(
        name = name,
        srcs = source_glob(["**"]) + subpackages,
        visibility = ["//:__subpackages__"],
    )
