#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail

apt-get update
apt-get install -y build-essential cmake curl default-jdk-headless jq nodejs python3 unzip util-linux
useradd --create-home student

# The distribution's own Rust is too old. This one is where the students' builds can read it.
export RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo PATH=/opt/cargo/bin:$PATH
curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
bash /autograder/source/battleship/docs/recipes/fetch_packages.sh

# The referee goes where the students' code cannot call it.
cargo install --locked --root /autograder/source --path /autograder/source/battleship
