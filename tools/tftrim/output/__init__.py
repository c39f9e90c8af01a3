"""The user's output folder: what tftrim wrote there, and how a new build takes its place."""
