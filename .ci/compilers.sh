# shellcheck shell=bash
# Other Rust compilers, from conda-forge, for the scripts beside this file. Needs micromamba.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/trebles-ci
targets=(x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-unknown-linux-gnu)

# use_rust VERSION [PACKAGE]...: puts that Rust first on PATH, installing it if need be.
use_rust() {
  local prefix=$cache/rust-$1
  if [ "$(cat "$prefix/packages" 2>/dev/null)" != "$*" ]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      "rust=$1" "${@:2}"
    echo "$*" >"$prefix/packages"
  fi
  export PATH=$prefix/bin:$PATH RUSTC=$prefix/bin/rustc CARGO_TARGET_DIR=$prefix/target
  rustc --version
}

# Uses a release for which conda-forge has the standard library of every one of the targets.
use_cross_compiler() {
  use_rust 1.94 "${targets[@]/#/rust-std-}"
}
