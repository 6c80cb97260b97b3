"""The first script of both frozen programs. The program's file name says which one this is."""

import os
import sys
from pathlib import Path

import main

if sys.platform == "darwin":
    # OpenSSL knows nothing of the keychain, and looks where the building Python kept its roots.
    os.environ.setdefault("SSL_CERT_FILE", "/etc/ssl/cert.pem")

if Path(sys.executable).stem.lower() == "forecast-report":
    main.report()
else:
    main.open_window()
