#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail

apt-get update
apt-get install -y build-essential curl python3 util-linux
# The distribution's own Rust is too old.
curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
"$HOME/.cargo/bin/cargo" install --locked --root /usr/local --path /autograder/source/battleship
useradd --create-home student
