#!/bin/sh
# Installs the programs that booted VMs need.
set -eu

need=$(dirname "$0")/need-program.sh
sh "$need" ip iproute2
sh "$need" mmdebstrap
[ "$(id -u)" = 0 ] || sh "$need" newuidmap uidmap
