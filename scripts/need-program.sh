#!/bin/sh
# Usage: need-program.sh PROGRAM [PACKAGE]. Installs its Debian package unless the program is there.
set -eu

PATH=$PATH:/usr/sbin:/sbin
command -v "$1" >/dev/null && exit
if ! command -v apt-get >/dev/null; then
  echo "Install $1, then run this again." >&2
  exit 1
fi
echo "Installing $1 with apt-get" >&2
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${2:-$1}" ca-certificates
