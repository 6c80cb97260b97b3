"""Small widgets that know nothing of forecasts."""
