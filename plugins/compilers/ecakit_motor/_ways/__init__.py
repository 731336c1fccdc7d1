"""Paths round obstacles, and the steering that chooses where they lead."""
