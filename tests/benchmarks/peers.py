"""The same job by script: peers.py polars|pandas-calamine|pandas-openpyxl FILE OUT"""

import sys

FORECASTS = ["Forecast A", "Forecast B", "Forecast C"]


def score(frame):
    """utilsforecast has no WAPE by that name: its `nd` is the same ratio, and `bias` is −ME."""
    from utilsforecast import losses
    from utilsforecast.evaluation import evaluate

    metrics = [
        losses.mae,
        losses.mse,
        losses.rmse,
        losses.mape,
        losses.smape,
        losses.bias,
        losses.nd,
    ]
    return evaluate(frame, metrics, FORECASTS, id_col="Item", time_col="Date", target_col="Actual")


def main(how, path, out):
    if how == "polars":
        import polars

        score(
            polars.read_excel(path) if path.endswith("xlsx") else polars.read_csv(path)
        ).write_csv(out)
    else:
        import pandas

        score(pandas.read_excel(path, engine=how.removeprefix("pandas-"))).to_csv(out, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
