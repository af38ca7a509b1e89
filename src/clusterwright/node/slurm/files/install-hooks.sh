# shellcheck shell=bash disable=SC2154
set -e
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
home=/slurm/custom_scripts

unpack() {
  mkdir -p "$(dirname "$home/$1")"
  printf '%s' "$2" | base64 -d >"$home/.partial"
  chmod 755 "$home/.partial"
  mv "$home/.partial" "$home/$1"
  printf '%s\n' "$1" >>"$home/.unpacked.new"
}

if [ ! -e "$home/.digest-$digest" ]; then
  umask 022
  mkdir -p "$home"
  (
    flock 9
    [ ! -e "$home/.digest-$digest" ] || exit 0
    : >"$home/.unpacked.new"
    unpack_all
    # Scripts that the image or a startup script put here stay.
    touch "$home/.unpacked"
    grep -vxFf "$home/.unpacked.new" "$home/.unpacked" | while IFS= read -r name; do rm -f "$home/$name"; done
    mv "$home/.unpacked.new" "$home/.unpacked"
    rm -f "$home"/.digest-*
    : >"$home/.digest-$digest"
  ) 9>"$home/.lock"
fi
