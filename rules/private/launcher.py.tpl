#!{python}
# Bazel starts this in the runfiles folder, which the line above and the settings are relative to.
import json
import os
import runpy
import sys

settings = json.loads({settings})
runfiles = os.getcwd()
tools = os.path.normpath(os.path.join(runfiles, settings["tools"]))

sys.dont_write_bytecode = True
sys.path[0] = tools
os.environ.update(PYTHONPATH=tools, PYTHONDONTWRITEBYTECODE="1")
for name, value in settings["env"].items():
    os.environ[name] = value.replace("$(RUNFILES)", runfiles)
sys.argv[1:1] = settings["arguments"]

if "TEST_TMPDIR" in os.environ:
    os.environ["TMPDIR"] = os.environ["TEST_TMPDIR"]
else:
    # bazelw sets the first when it is called from outside the workspace.
    caller = os.environ.pop("TFTRIM_CALLER_DIRECTORY", None) or os.environ.get("BUILD_WORKING_DIRECTORY")
    os.environ["BUILD_WORKING_DIRECTORY"] = caller or runfiles
    os.chdir(caller or runfiles)

if settings["script"]:
    script = os.path.join(runfiles, settings["script"])
    sys.path.insert(0, os.path.dirname(script))
    runpy.run_path(script, run_name="__main__")
else:
    runpy.run_module(settings["module"], run_name="__main__", alter_sys=True)
