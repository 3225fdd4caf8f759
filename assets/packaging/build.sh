#!/bin/sh
# Builds a release archive for this machine, and prints its path.
#
#   assets/packaging/build.sh [FOLDER]     by default into target/dist
set -eu

case $#:${1-} in
  0: | 1:[!-]*) ;;
  *) echo "usage: $0 [FOLDER]" >&2; exit 2 ;;
esac

root=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
mkdir -p -- "$target" "${1:-$target/dist}"
target=$(CDPATH='' cd -- "$target" && pwd)
folder=$(CDPATH='' cd -- "${1:-$target/dist}" && pwd)
cd "$root"

host=$(rustc -vV | sed -n 's/^host: //p')
case $host in
  *-linux-*) export RUSTFLAGS="${RUSTFLAGS-} -C target-feature=+crt-static" ;;
esac
# Naming the target keeps that flag from the macros, which cannot be static.
cargo build --profile dist --locked --target "$host" --target-dir "$target"
trebles=$target/$host/dist/trebles

umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
version=$("$trebles" --version)
name=trebles-${version##* }-$host
mkdir "$stage/$name"
cd "$stage/$name"

mkdir -p bin share/man/man1 share/doc/trebles share/bash-completion/completions \
  share/zsh/site-functions share/fish/vendor_completions.d
cp "$trebles" bin/
"$trebles" man >share/man/man1/trebles.1
"$trebles" completions bash >share/bash-completion/completions/trebles
"$trebles" completions zsh >share/zsh/site-functions/_trebles
"$trebles" completions fish >share/fish/vendor_completions.d/trebles.fish
cp -R "$root/LICENSE" "$root/README.md" "$root/CHANGELOG.md" "$root/docs" share/doc/trebles/
# The docs link to these by their paths in the source.
mkdir share/doc/trebles/assets share/trebles
cp -R "$root/assets/pictures" "$root/assets/bots" share/doc/trebles/assets/
cp -R "$root/assets/bots" share/trebles/
cp "$root/assets/packaging/install.sh" .
chmod -R a+rX .
chmod 755 install.sh

cd "$stage"
tar -czf "$folder/$name.tar.gz" "$name"
echo "$folder/$name.tar.gz"
