"""The realizer in real time: its clock, its commands and its log."""
