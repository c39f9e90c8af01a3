"""Runs suites on Android over adb, and in the iOS simulator."""

import json

from nightly.checks import CONFORMANCE, check, op_suites
from nightly.run import CannotRunError, Run, output_of, require_program

# The rest of the models take too long to copy and run there.
_MODEL_SUITES = [CONFORMANCE / "models" / name for name in ("staples.yaml", "tfsmart.yaml")]


def _check_on(run: Run, name: str, device: str) -> None:
    check(run, name, [*op_suites(run.options, *_MODEL_SUITES), f"--device={device}"])


def android(run: Run) -> None:
    run.options.targets_of("android")
    adb = require_program("adb", "Install Android's platform tools, and start an emulator.")
    rows = [line.split() for line in output_of(adb, "devices").splitlines()]
    serials = [row[0] for row in rows if row[1:] == ["device"]]
    if not serials:
        raise CannotRunError("adb lists no device. Start an emulator, or connect a phone.")
    for serial in serials:
        _check_on(run, serial, f"android:{serial}")


def ios_simulator(run: Run) -> None:
    run.options.targets_of("ios")
    simctl = (require_program("xcrun", "The simulator needs a Mac with Xcode."), "simctl")
    listed = json.loads(output_of(*simctl, "list", "devices", "--json"))["devices"]
    phones = [phone for system, own in listed.items() if ".iOS-" in system for phone in own]
    phones = [phone for phone in phones if phone.get("isAvailable", True)]
    if not phones:
        raise CannotRunError("Xcode has no iOS simulator. Run: xcodebuild -downloadPlatform iOS")
    booted = [phone for phone in phones if phone["state"] == "Booted"]
    phone = (booted or phones)[0]
    if booted or run.step("boot", [*simctl, "bootstatus", phone["udid"], "-b"]):
        _check_on(run, "check", f"ios-sim:{phone['udid']}")
        if not booted:
            run.step("shut down", [*simctl, "shutdown", phone["udid"]])
