"""Runs built libraries, natively or under an emulator, through their public C API."""

from tftrim.check.execute.machines import Availability, Cpu, availability, cpus_of
from tftrim.check.execute.running import RunError, call_function, run_jobs, run_program

__all__ = [
    "Availability",
    "Cpu",
    "RunError",
    "availability",
    "call_function",
    "cpus_of",
    "run_jobs",
    "run_program",
]
