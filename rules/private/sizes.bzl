"""The actions that write an app's size reports and hold it to its size budget."""

load(":options.bzl", "code_options")
load(":python.bzl", "paths", "run_step")

visibility("//...")

SIZE_ATTRS = {
    "size_budget": attr.string_list(),
    "size_report": attr.bool(),
    "_sizer": attr.label(default = "//tools:size_stage"),
}

def budget_flags(size_budget):
    """A number, or a dict of them by target or group, as the values of `--size-budget`."""
    if type(size_budget) == "dict":
        return ["{}={}".format(*item) for item in size_budget.items()]
    return [] if size_budget == None else [str(size_budget)]

def review_size(ctx, runtime, target):
    """Registers one target's action, if the app asks for a report or has a budget.

    Args:
      ctx: of a `tf_app`.
      runtime: its RuntimeInfo.
      target: the target's name.

    Returns:
      The files of the report.
    """
    if not ctx.attr.size_report and not ctx.attr.size_budget:
        return []
    stem = "{}/size-report/{}".format(ctx.label.name, target)
    report = [ctx.actions.declare_file(stem + suffix) for suffix in (".json", ".txt")]
    run_step(
        ctx,
        step = "review_sizes",
        request = {
            "budgets": ctx.attr.size_budget,
            "objects": paths(runtime.objects[target]),
            "options": code_options(runtime.options),
            "selection": runtime.selection.path,
            "target": target,
        },
        tools = [ctx.attr._sizer],
        inputs = [runtime.selection] + runtime.objects[target],
        outputs = report,
        mnemonic = "TfSize",
        progress_message = "Measuring %{label} for " + target,
    )
    return report
