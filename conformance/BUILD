load("//rules:defs.bzl", "conformance_test")
load("//rules/private:files.bzl", "package_files", "source_glob")

# windows-arm64 is absent because nothing emulates it.
EVERY_TARGET = [
    "android",
    "ios",
    "linux-arm64",
    "linux-x86_64",
    "macos-arm64",
    "windows-x86_64",
]

conformance_test(
    name = "tfsmart",
    app = "//apps/tfsmart",
    data = [
        "//apps/tfsmart:sample_images",
        "//models:tfsmart_models",
    ],
    manual_targets = EVERY_TARGET,
    suites = ["models/tfsmart.yaml"],
    targets = [
        "android",
        "host",
        "ios-arm64",
        "windows-x86_64",
    ],
    use_corpus = False,
)

conformance_test(
    name = "ops",
    timeout = "eternal",
    all_cpus = True,
    batches = 4,
    data = source_glob(
        ["ops/**"],
        exclude = ["**/*.yaml"],
    ),
    manual_targets = EVERY_TARGET,
    suites = glob(["ops/**/*.yaml"]),
    targets = [
        "android-arm64",
        "host",
    ],
    use_corpus = False,
)

conformance_test(
    name = "staples",
    timeout = "eternal",
    manual_targets = EVERY_TARGET,
    suites = ["models/staples.yaml"],
    target_compatible_with = ["@tftrim_corpus//:present"],
    targets = [
        "android-arm64",
        "host",
        "ios-arm64",
        "windows-x86_64",
    ],
)

# Large float models take minutes each under qemu, so only the full matrix emulates these.
conformance_test(
    name = "models",
    timeout = "eternal",
    batches = 2,
    manual_targets = EVERY_TARGET,
    suites = source_glob(
        ["models/**/*.yaml"],
        exclude = [
            "models/staples.yaml",
            "models/tfsmart.yaml",
        ],
    ),
)

test_suite(
    name = "full_matrix",
    tags = ["manual"],
    tests = [
        ":models_all",
        ":ops_all",
        ":staples_all",
        ":tfsmart_all",
    ],
)

package_files()
