"""The choices, down the left of the window."""
