"""Real systems that a build can be sent to: Android over adb, and the iOS simulator."""

from tftrim.check.execute.devices.android import find_adb, find_android_device
from tftrim.check.execute.devices.device import Device
from tftrim.check.execute.devices.simulator import find_simulator, find_xcrun
from tftrim.errors import TftrimError

__all__ = ["Device", "find_adb", "find_device", "find_xcrun"]

_FINDERS = {"android": find_android_device, "ios-sim": find_simulator}


def find_device(text: str) -> Device:
    """From `android`, `android:SERIAL`, `ios-sim`, `ios-sim:UDID` or `ios-sim:NAME`."""
    kind, colon, identifier = text.partition(":")
    if kind.lower() not in _FINDERS or (colon and not identifier):
        raise TftrimError(
            f"'{text}' names no device. Write android, android:SERIAL, ios-sim or ios-sim:UDID."
        )
    return _FINDERS[kind.lower()](identifier or None)
