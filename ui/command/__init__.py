"""forecast-report: the same work as the window's, without one."""
