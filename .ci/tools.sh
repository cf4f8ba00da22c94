# shellcheck shell=bash
# What the project's scripts share. Source it; it sets $root (the checkout) and $tools (the download cache).
# Installers write to standard error only, and take a lock, so that scripts can run side by side.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/kafka-config-lsp-tools
mkdir -p "$tools"

die() {
    echo "error: $*" >&2
    exit 1
}

# need PROGRAM...: stop unless each is on PATH.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || die "$program is needed and is not on PATH"
    done
}

# install_once DIR KEY COMMAND...: run COMMAND to fill DIR, unless DIR was last filled for the same KEY.
# The stamp is written last, so an interrupted install starts again from an empty DIR.
install_once() (
    local dir=$1 key=$2
    shift 2
    exec 9>"$tools/$(basename "$dir").lock"
    if command -v flock >/dev/null; then flock 9; fi
    [[ -f $dir/.installed && $(<"$dir/.installed") == "$key" ]] && return
    rm -rf "$dir"
    "$@" >&2 || die "could not install $dir"
    echo "$key" >"$dir/.installed"
)

# conda_env NAME SPEC...: install conda-forge packages in $tools/NAME.
conda_env() {
    local dir=$tools/$1
    shift
    need micromamba
    install_once "$dir" "$*" micromamba create --quiet --yes --prefix "$dir" --override-channels --channel conda-forge "$@"
}

# python_env NAME REQUIREMENT...: install PyPI packages in the virtual environment $tools/NAME.
python_env() {
    local dir=$tools/$1
    shift
    need python3
    install_once "$dir" "$*" fill_python_env "$dir" "$@"
}

fill_python_env() {
    python3 -m venv "$1" && "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

# npm_install DIR: install the packages in DIR's lock file.
npm_install() {
    need npm
    install_once "$1/node_modules" "$(cksum <"$1/package-lock.json")" npm ci --prefix "$1" --loglevel error
}

# apt_install PACKAGE...: install the Debian packages that are missing.
apt_install() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    command -v apt-get >/dev/null || die "install these first: ${missing[*]}"
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    { "${apt[@]}" update && "${apt[@]}" install --no-install-recommends "${missing[@]}"; } >&2 || die "could not install ${missing[*]}"
}

# find_server: export KAFKA_CONFIG_LSP as the absolute path of the binary under test, building it if none is named.
find_server() {
    if [[ -z ${KAFKA_CONFIG_LSP:-} ]]; then
        (cd "$root" && cargo build --release --locked --package kafka-config-lsp) >&2 || die "the server did not build"
        KAFKA_CONFIG_LSP=$(cd "$root" && cd "${CARGO_TARGET_DIR:-target}" && pwd)/release/kafka-config-lsp
    fi
    [[ -x $KAFKA_CONFIG_LSP ]] || die "KAFKA_CONFIG_LSP is not a program: $KAFKA_CONFIG_LSP"
    KAFKA_CONFIG_LSP=$(cd "$(dirname "$KAFKA_CONFIG_LSP")" && pwd)/$(basename "$KAFKA_CONFIG_LSP")
    export KAFKA_CONFIG_LSP
}
