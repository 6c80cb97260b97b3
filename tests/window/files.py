"""Small files whose scores can be worked out by hand."""

# Errors −10, 20, −5, 15, 0: MAE 10, MSE 150, MAPE (10 + 10 + 10 + 10 + 0) / 5, WAPE 50 / 600.
FIVE_ROWS = """Date,Actual,Forecast,Rival
2025-03-03,100,110,100
2025-03-04,200,180,200
2025-03-05,50,55,52
2025-03-06,150,135,150
2025-03-07,100,100,103
"""
FIVE_ROWS_FIGURES = {
    "MAE": "10",
    "RMSE": "12.2",
    "MSE": "150",
    "MAPE": "8%",
    "WAPE": "8.3%",
    "Bias": "3.3%",
}

# Small: misses 2, 2 (MAPE 75%). Large: misses 50, 100 (MAPE 7.5%).
MARKETS = """Market,Month,Actual,Forecast
Small,2025-01,2,4
Small,2025-02,4,2
Large,2025-01,1000,950
Large,2025-02,1000,1100
"""


def long_file(rows):
    """Every forecast is 1 too low, and every rival 3 too high."""
    lines = (
        f"Item {row % 500},{row // 500},{row % 97 + 10},{row % 97 + 9},{row % 97 + 13}\n"
        for row in range(rows)
    )
    return "Item,Week,Actual,Forecast,Rival\n" + "".join(lines)
