#!/bin/sh
# Sets $python to the newest Python on the image. Published Slurm images keep theirs in /slurm/python.
PATH=$PATH:/slurm/python/bin:/usr/local/bin
python='' minor=40
while [ -z "$python" ] && [ "$minor" -ge 8 ]; do
  python=$(command -v "python3.$minor")
  minor=$((minor - 1))
done
if [ -z "$python" ]; then
  python=python3
  if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 8))' 2>/dev/null; then
    echo "error: Slurm's set-up needs Python 3.8 or later, and this image has $(python3 --version 2>/dev/null || echo none)."
    echo "Choose a newer instance_image, such as one of the slurm-gcp-6-12 families."
    exit 1
  fi
fi
