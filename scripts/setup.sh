# Sourced by the other scripts. Each function installs only what is missing, into a cache outside the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
CACHE="${BLOCKYARD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/blockyard}"
WASM=wasm32-unknown-unknown
export PATH="$CACHE/toolchain/bin:$CACHE/programs/bin:$PATH"
# Cargo goes by file times, so two checkouts that shared a folder could be given each other's builds.
OWN_BUILDS="$CACHE/target-$(pwd -P | cksum | cut -d' ' -f1)"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$OWN_BUILDS}"
mkdir -p "$CACHE"

has() { command -v "$1" >/dev/null; }

give_up() {
    echo "$*" >&2
    exit 1
}

from_conda_forge() {
    local verb=create prefix="${INTO:-$CACHE/toolchain}"
    has micromamba || return 1
    [ ! -d "$prefix/conda-meta" ] || verb=install
    micromamba "$verb" --yes --quiet --prefix "$prefix" --channel conda-forge "$@" && hash -r
}

from_debian() {
    has apt-get && [ "$(id -u)" = 0 ] && apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

from_cargo() {
    # Build tools run briefly, so compiling them quickly matters more than their speed.
    CARGO_TARGET_DIR="$CACHE/program-builds" CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install --force --root "$CACHE/programs" "$@"
    rm -rf "$CACHE/program-builds"
}

has_wasm_target() { has rustc && [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ]; }

# A new checkout starts from a copy of the fullest build folder, less Blockyard's own crates.
borrow_built_dependencies() {
    [ ! -d "$OWN_BUILDS" ] || return 0
    local folder fullest copy="$CACHE/copying-$$"
    fullest="$(for folder in "$CACHE"/target-*/; do
        [ ! -d "$folder" ] || echo "$(find "$folder" -name '*.rlib' ! -name '*blockyard*' | wc -l | tr -d ' ') $folder"
    done | sort -n | tail -1 | cut -d' ' -f2-)"
    [ -n "$fullest" ] || return 0
    echo "Copying built dependencies from $fullest"
    mkdir -p "$copy" &&
        tar -c -C "$fullest" --format posix --exclude '*blockyard*' . | tar -x -C "$copy" &&
        mv "$copy" "$OWN_BUILDS" ||
        rm -rf "$copy"
}

# A build folder goes when its checkout is gone, or has not used it for two weeks.
remove_old_builds() {
    local folder note
    for folder in "$CACHE"/target-*; do
        note="$folder/checkout"
        [ -f "$note" ] || note="$folder"
        if [ -n "$(find "$note" -maxdepth 0 -mtime +13)" ] || { [ -f "$note" ] && [ ! -d "$(<"$note")" ]; }; then rm -rf "$folder"; fi
    done
}

need_build_folder() {
    [ "$CARGO_TARGET_DIR" = "$OWN_BUILDS" ] || return 0
    borrow_built_dependencies
    mkdir -p "$OWN_BUILDS"
    # Scripts may run side by side, and none may find this half written.
    pwd -P >"$OWN_BUILDS/checkout-$$" && mv "$OWN_BUILDS/checkout-$$" "$OWN_BUILDS/checkout"
    remove_old_builds
}

# stage NAME COMMAND... runs a command, and says how long it took.
stage() {
    local began=$SECONDS
    "${@:2}"
    echo "== $1: $((SECONDS - began)) s"
}

need_rust() {
    need_build_folder
    has_wasm_target ||
        { has rustup && rustup target add "$WASM" 2>/dev/null; } ||
        from_conda_forge rust=1.96.0 "rust-std-$WASM=1.96.0" ||
        give_up "Install Rust 1.95 or later with the $WASM target (https://rustup.rs), or install micromamba."
}

need_trunk() {
    need_rust
    has trunk || from_conda_forge trunk || from_cargo --locked trunk
    # Trunk downloads wasm-opt if this leaves it missing.
    has wasm-split || from_conda_forge binaryen || true
    local version
    version="$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')"
    [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] || from_cargo "wasm-bindgen-cli@$version" --bin wasm-bindgen
}

# The module is split by its functions' names, and these say whose each closure is.
need_release_tools() {
    need_trunk
    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Csymbol-mangling-version=v0
    has wasm-split || echo "Binaryen is not installed (https://github.com/WebAssembly/binaryen), so the module is left whole and large." >&2
}

need_node_packages() {
    has npm || from_conda_forge 'nodejs>=20' || give_up "Install Node.js 20 or later (https://nodejs.org)."
    [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

# The relay needs a newer Node.js than the rest, and has its own so that the tests keep theirs.
need_relay() {
    RELAY_NODE="$(command -v node || true)"
    if ! "$RELAY_NODE" --no-warnings -e 'require("node:sqlite")' 2>/dev/null; then
        RELAY_NODE="$CACHE/relay/bin/node"
        [ -x "$RELAY_NODE" ] || INTO="$CACHE/relay" from_conda_forge 'nodejs=24' || give_up "The relay needs Node.js 22.13 or later (https://nodejs.org)."
    fi
    [ relay/node_modules/.package-lock.json -nt relay/package-lock.json ] ||
        PATH="$(dirname "$RELAY_NODE"):$PATH" npm ci --prefix relay --no-audit --no-fund
}

# Without one, the test of two relays counts as skipped.
need_redis() {
    has redis-server || from_conda_forge redis-server || true
    export BLOCKYARD_REDIS="$(command -v redis-server || true)"
}

find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome || true; }

need_chromium() {
    export BLOCKYARD_CHROMIUM="${BLOCKYARD_CHROMIUM:-$(find_chromium)}"
    if [ -z "$BLOCKYARD_CHROMIUM" ] && from_debian chromium; then
        BLOCKYARD_CHROMIUM="$(find_chromium)"
    fi
    # With the setting empty, Playwright uses its own download.
    [ -n "$BLOCKYARD_CHROMIUM" ] || npx playwright install --no-shell chromium ||
        give_up "Install Chromium, and put it on PATH or name it in BLOCKYARD_CHROMIUM."
}
