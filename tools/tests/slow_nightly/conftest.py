from testing.devices.fixtures import *  # noqa: F403
