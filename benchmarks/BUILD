load("//rules/private:files.bzl", "package_files")

package_files()
