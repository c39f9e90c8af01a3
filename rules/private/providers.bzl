"""What the rules hand to one another."""

visibility("//...")

ModelsInfo = provider(
    "Converted models, with what the checker needs to run their originals.",
    fields = {
        "originals": "depset of the files that they were converted from.",
        "record": "File: the models, and how each maps onto its original.",
    },
)

RuntimeInfo = provider(
    "A runtime for a set of models, in the layout of `tftrim build --out`.",
    fields = {
        "common": "list of Files that all targets share: headers, models and selection.json.",
        "folder": "The short path of the folder that holds them.",
        "include": "The folder of headers.",
        "libraries": "dict from a target's name to the folder of its libraries.",
    },
)

CoreInfo = provider(
    "The part of the runtime that all apps share.",
    fields = {"objects": "dict from a target's name to the folder of its object files."},
)
