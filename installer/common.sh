# shellcheck shell=bash
# Sourced by every build and smoke-test script. Moves to the top of the repository.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# The version that the tests run on; the lock file picks library versions by it.
PYTHON_VERSION=3.11
# shellcheck disable=SC2034 # used by the scripts that source this
SMOKE_TEST_PACKAGES=(xvfb openbox xdotool xclip imagemagick openssl)

fail() {
    echo "$*" >&2
    exit 1
}

need_command() { # NAME WHERE-TO-GET-IT
    command -v "$1" >/dev/null || fail "This needs $1: $2"
}

# Installs the missing ones when run as root; otherwise names them.
need_debian_packages() {
    local package missing=()
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || fail "First run: sudo apt-get install --no-install-recommends ${missing[*]}"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Not .venv, where PyInstaller would find the test tools and pandas's optional libraries.
build_python() {
    need_command uv https://docs.astral.sh/uv/
    local environment=$PWD/build/environment
    UV_PROJECT_ENVIRONMENT=$environment uv sync --quiet --locked --python "$PYTHON_VERSION" \
        --no-default-groups --group build --no-install-project
    UV_PROJECT_ENVIRONMENT=$environment uv run --no-sync python "$@"
}
