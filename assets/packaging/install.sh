#!/bin/sh
# Installs trebles, making whatever folders are missing.
#
#   install.sh PREFIX ARCHIVE     from an archive that build.sh made
#   ./install.sh [PREFIX]         from an unpacked one; by default under /usr/local
#
# DESTDIR, if it is set, goes before every path.
set -eu

fail() {
  echo "install.sh: $2" >&2
  exit "$1"
}

case $#:${1-} in
  0: | [12]:[!-]*) ;;
  *) fail 2 "usage: install.sh [PREFIX [ARCHIVE]]" ;;
esac
prefix=${1:-/usr/local}
[ ! -f "$prefix" ] || fail 2 "$prefix is a file; the prefix comes first, then the archive"
case $prefix in
  /*) ;;
  *) prefix=$PWD/$prefix ;;
esac
to=${DESTDIR-}$prefix
case $to in
  /*) ;;
  *) to=$PWD/$to ;;
esac

# Everyone must be able to play, whatever the administrator's own mask.
umask 022
from=$(dirname -- "$0")
if [ $# -eq 2 ]; then
  [ -f "$2" ] || fail 1 "there is no archive $2"
  unpacked=$(mktemp -d)
  trap 'rm -rf "$unpacked"' EXIT
  (cd "$unpacked" && tar -xzf -) <"$2" || fail 1 "could not unpack $2"
  set -- "$unpacked"/trebles-*
  from=$1
fi
[ -f "$from/bin/trebles" ] || fail 1 "no release here; give a prefix and an archive from build.sh"
CDPATH='' cd -- "$from"

find bin share -type f | while IFS= read -r file; do
  mkdir -p "$to/${file%/*}"
  cp "$file" "$to/$file.new"
  if [ -n "$(find "$file" -perm -100)" ]; then mode=755; else mode=644; fi
  chmod "$mode" "$to/$file.new"
  # Renaming leaves the old binary to those who are playing it.
  mv -f "$to/$file.new" "$to/$file"
done
echo "Installed $to/bin/trebles"
