"""Runs built libraries, natively, under an emulator or on a device, through their public C API."""

from tftrim.check.execute.devices import Device, find_device
from tftrim.check.execute.machines import Availability, Cpu, availability, cpus_of
from tftrim.check.execute.running import RunError, call_function, run_jobs, run_program

__all__ = [
    "Availability",
    "Cpu",
    "Device",
    "RunError",
    "availability",
    "call_function",
    "cpus_of",
    "find_device",
    "run_jobs",
    "run_program",
]
