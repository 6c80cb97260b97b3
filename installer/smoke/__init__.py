"""Install a built installer, use the program as a person would, and remove it."""
