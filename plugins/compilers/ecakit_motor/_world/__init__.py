"""Where everyone and everything is, and will be if the scheduled behaviors run their course."""
