"""What runs inside a timed process."""
