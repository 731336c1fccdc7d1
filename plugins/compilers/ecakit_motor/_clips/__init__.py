"""Motion clips: fitted to a body once, then mixed with each other and with the poses that the kernels solve."""
