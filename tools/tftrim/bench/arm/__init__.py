"""Estimates what an invoke costs on Arm cores: qemu counts the code, and llvm-mca prices it."""
