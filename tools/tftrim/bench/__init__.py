"""Times a build beside LiteRT. Nothing is imported here, so that timed processes start fast."""
