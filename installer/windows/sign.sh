#!/bin/bash
# Signs one Windows program in place. Does nothing without a certificate.
set -euo pipefail
[[ -n ${WINDOWS_CERTIFICATE_FILE:-} ]] || exit 0

# A time stamp keeps the signature valid after the certificate expires.
stamp=()
[[ -z ${WINDOWS_TIMESTAMP_URL:-} ]] || stamp=(-ts "$WINDOWS_TIMESTAMP_URL")

osslsigncode sign -h sha256 -pkcs12 "$WINDOWS_CERTIFICATE_FILE" "${stamp[@]}" \
    -readpass <(printf %s "$WINDOWS_CERTIFICATE_PASSWORD") -in "$1" -out "$1.signed"
mv "$1.signed" "$1"
