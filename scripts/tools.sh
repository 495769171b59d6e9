# shellcheck shell=bash
# Sourced by the other scripts: puts the tools on PATH, and installs those that are missing.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/goodhart
# The wasm-bindgen CLI must match the lock file exactly, so ours goes first; other tools go last.
export PATH="$cache/rust/bin:$cache/cargo/bin:$PATH:$cache/conda/bin:$cache/npm/node_modules/.bin:$cache/python/bin"

say() { printf '==> %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }
give_up() {
  say "Could not install $1. Install it, put it on PATH and run this again."
  exit 1
}

# from_conda FOLDER PACKAGE...: prebuilt programs, where micromamba is there to fetch them.
from_conda() {
  local prefix=$cache/$1 action=create
  shift
  has micromamba || return 1
  [ ! -d "$prefix/conda-meta" ] || action=install
  say "Installing $* from conda-forge into $prefix"
  micromamba "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
}

from_cargo() {
  say "Building $1 into $cache/cargo (some minutes, once)"
  (cd && env -u CARGO_TARGET_DIR cargo install --locked --force --root "$cache/cargo" "$1")
}

# from_system APT DNF PACMAN BREW: the packages' names for each package manager.
from_system() {
  local as_root=(env)
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  say "Installing $1 with the system's package manager"
  # shellcheck disable=SC2086 # Each argument is a list of packages.
  if has apt-get; then
    "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y $1
  elif has dnf; then
    "${as_root[@]}" dnf install -y $2
  elif has pacman; then
    "${as_root[@]}" pacman -S --needed --noconfirm $3
  else
    has brew && brew install $4
  fi >&2
}

need_node() {
  { has node && has npm; } || from_conda conda nodejs || from_system "nodejs npm" "nodejs npm" "nodejs npm" node || give_up Node.js
  if [ ! "$root/node_modules/.package-lock.json" -nt "$root/package-lock.json" ]; then
    say "Installing the npm packages"
    (cd "$root" && npm ci --no-audit --no-fund >&2)
  fi
}

need_build_tools() {
  has cargo || give_up Rust
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    say "Adding Rust's WebAssembly target"
    rustup target add wasm32-unknown-unknown ||
      from_conda rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 || give_up "the wasm32-unknown-unknown target"
    hash -r
  fi
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/[^0-9.]//gp;}' "$root/Cargo.lock")
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] || from_cargo "wasm-bindgen-cli@$version"
  has trunk || from_conda conda trunk || from_cargo trunk@0.21.14
  need_node
  has wasm-opt || from_conda conda binaryen=121 || {
    say "Installing wasm-opt from npm into $cache/npm"
    npm install --silent --prefix "$cache/npm" binaryen@121
  }
}

find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome || mac_chrome; }
mac_chrome() { ls "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" 2>/dev/null; }

need_browser() {
  if [ -z "${CHROMIUM:-$(find_chromium)}" ] || ! has chromedriver; then
    from_system "chromium chromium-driver fonts-liberation" "chromium chromedriver" chromium "google-chrome chromedriver" ||
      give_up "Chromium and its driver"
  fi
  export CHROMIUM=${CHROMIUM:-$(find_chromium)}
  need_node
}

need_python() {
  cmp -s "$root/scripts/requirements.txt" "$cache/python/requirements.txt" && return
  python3 -c "import ensurepip" 2>/dev/null || from_system python3-venv python3 python python || give_up Python
  say "Installing NumPy and Python's linters into $cache/python"
  python3 -m venv "$cache/python"
  "$cache/python/bin/pip" install --quiet --requirement "$root/scripts/requirements.txt" >&2
  cp "$root/scripts/requirements.txt" "$cache/python/"
}

need_test_tools() {
  need_build_tools
  need_browser
  need_python
  { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
  has wasm-pack || from_conda conda wasm-pack || from_cargo wasm-pack@0.14.0
  has shellcheck || from_system shellcheck ShellCheck shellcheck shellcheck || give_up ShellCheck
  has firefox || from_system firefox-esr firefox firefox firefox || give_up Firefox
  has geckodriver || from_conda conda geckodriver || from_cargo geckodriver
}
