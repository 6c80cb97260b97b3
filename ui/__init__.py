"""The window and the report command. They show results and calculate none."""
