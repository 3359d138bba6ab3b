"""The rulebooks as the register applies them, and the calculator."""
