#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
cd /autograder/source

apt-get update
apt-get install -y build-essential cmake curl default-jdk-headless g++-12 gcc-12 jq nodejs python3 \
    unzip util-linux
useradd --create-home student

# Ubuntu 22.04's own GCC is version 11, which cannot show a local variable that was never set.
for name in cc gcc; do ln -sf /usr/bin/gcc-12 "/usr/local/bin/$name"; done
for name in c++ g++; do ln -sf /usr/bin/g++-12 "/usr/local/bin/$name"; done

# The referee goes where the students' code cannot call it.
mkdir bin
tar -xzf battleship-*.tar.gz -C bin --strip-components=1

# Only students who write Rust need it. It goes where their builds can read it.
if [ -f fetch_packages.sh ]; then
    export RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo PATH=/opt/cargo/bin:$PATH
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
    bash fetch_packages.sh
fi
