workspace(name = "tftrim")

load("//rules:defs.bzl", "tftrim_repositories")

tftrim_repositories()
