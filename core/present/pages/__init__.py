"""What each tab of results holds."""
