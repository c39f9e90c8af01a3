"""Makes a conda environment with py-rattler. Arguments: CHANNEL PREFIX SPEC..."""

import asyncio
import sys

import rattler


async def _install(channel: str, prefix: str, *specs: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve([channel], specs, virtual_packages=machine)
    await rattler.install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(_install(*sys.argv[1:]))
    except Exception as error:  # Rattler's errors share no base class.
        sys.exit(str(error))
