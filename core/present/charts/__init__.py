"""Charts as plain data, already binned and thinned."""
