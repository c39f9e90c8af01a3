"""This repository's nightly jobs. Not part of the installed package."""
