"""The results, to the right of the choices."""
