# Sourced by the other scripts: the Debian packages that each job needs, and a way to get them.

build_packages=(
    g++ cmake ninja-build pkg-config fonts-open-sans
    libcli11-dev libdeflate-dev libfmt-dev libjemalloc-dev liblua5.4-dev libmodpbase64-dev libpcre2-dev libsimdjson-dev
    libstb-dev libtinyxml2-dev libtomlplusplus-dev libwebp-dev libzstd-dev nlohmann-json3-dev zlib1g-dev
)
test_packages=(
    catch2 chromium chromium-driver dpkg-dev file firefox-esr git godot3-server groff-base locales make
    pre-commit strace tiled
    python3-jsonschema python3-numpy python3-pil python3-pygame python3-pytest python3-pytest-xdist python3-websocket
)
lint_packages=(clang-format clang-tidy flake8 mypy)
bench_packages=(tiled time)

# Debian's Python modules are visible only to Debian's interpreter.
python=python3
if command -v apt-get >/dev/null; then python=/usr/bin/python3; fi

require_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt here. If a step fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}
