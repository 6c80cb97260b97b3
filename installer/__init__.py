"""Building and testing the installers. See docs/installers.md."""
