"""Everything that reads, calculates and words results. No Qt."""

__version__ = "1.0.0"
