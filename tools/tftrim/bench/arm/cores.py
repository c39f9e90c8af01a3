"""The cores that can be estimated.

In-order ones are left out, because llvm-mca misprices the kernels that XNNPACK schedules for them.
"""

from dataclasses import dataclass

_V8 = "fp asimd aes pmull sha1 sha2 crc32"
_V82 = f"{_V8} atomics fphp asimdhp asimdrdm asimddp"


@dataclass(frozen=True)
class Core:
    name: str
    qemu_model: str
    llvm_model: str
    part_number: int
    """XNNPACK chooses its kernels by it."""
    features: str

    def system_files(self) -> dict[str, str]:
        """What Linux says of a machine with this one core. LiteRT crashes if the files disagree."""
        cpus = "sys/devices/system/cpu"
        return {
            "proc/cpuinfo": (
                f"processor\t: 0\nFeatures\t: {self.features}\nCPU implementer\t: 0x41\n"
                f"CPU architecture: 8\nCPU variant\t: 0x1\nCPU part\t: {self.part_number:#x}\n"
                "CPU revision\t: 0\n\n"
            ),
            f"{cpus}/possible": "0\n",
            f"{cpus}/present": "0\n",
            f"{cpus}/cpu0/topology/cluster_cpus_list": "0\n",
            f"{cpus}/cpu0/cache/index2/level": "2\n",
            f"{cpus}/cpu0/cache/index2/size": "1024K\n",
            f"{cpus}/cpu0/cache/index2/shared_cpu_list": "0\n",
        }


# LLVM knows the later two best as their twins for servers.
CORES = {
    core.name: core
    for core in (
        Core("a72", "cortex-a72", "cortex-a72", 0xD08, _V8),
        Core("a76", "cortex-a76", "neoverse-n1", 0xD0B, _V82),
        Core("x3", "max,sve=off,sme=off,pauth=off", "neoverse-v2", 0xD4E, f"{_V82} i8mm bf16"),
    )
}
