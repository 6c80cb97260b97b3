"""The one piece of code that draws a chart, for the screen and for exports."""
