"""The Windows setup program."""
