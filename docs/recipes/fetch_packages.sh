#!/usr/bin/env bash
# Fetches the versions of rand that students use, so that their projects build with no network.
set -euo pipefail

project=$(mktemp -d)
trap 'rm -r "$project"' EXIT
cd "$project"
cargo init --quiet --vcs none --name packages
for version in 0.8 0.9 0.10; do
    cargo add --quiet "rand@$version"
    cargo fetch --quiet
done
