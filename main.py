"""Entry points: the window, and the report command."""

import gc
import os
import sys
from pathlib import Path

# An installed copy keeps `core` and `ui` beside this file, not in site-packages.
sys.path.insert(0, str(Path(__file__).parent))
# NumPy would start a spinning thread on each core, for matrix work that is never done here.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# On Linux, huge pages waste memory on data that is written once, and on virtual machines time too.
os.environ.setdefault("MIMALLOC_ALLOW_THP", "0")
os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
# On AMD's Zen 4, NumPy's AVX-512 sorts take five times as long as its AVX2 ones.
os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")
if sys.platform == "linux":
    sys.setdlopenflags(os.RTLD_LAZY)  # most of Arrow's and Qt's functions are never called


def open_window() -> None:
    gc.disable()  # the window collects between events
    from ui.quick_imports import stop_source_scans

    stop_source_scans()
    from ui.application import run

    sys.exit(run(sys.argv))


def report() -> None:
    gc.disable()
    from core.jobs import Job
    from ui.command.report import run

    status = Job().run(lambda: run(sys.argv[1:]))
    # Everything is written by now, and freeing millions of cells one by one would only take time.
    sys.stderr.flush()
    os._exit(status)


if __name__ == "__main__":
    open_window()
