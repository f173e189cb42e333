#!/usr/bin/env bash
# Builds Holochain's conductor, the test zome and the checker of records from crates.io, into the folder that is named.
# It needs Rust with the target wasm32-unknown-unknown, a C compiler and Perl, and takes about 15 minutes on two cores.
# Then run: python -m tests.linker.real_holochain FOLDER
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
mkdir -p "${1:?Name a folder to build in.}"
cd "$1"
# An optimised conductor takes several times as long to build.
export CARGO_TARGET_DIR="$PWD/target" CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0

[ -x bin/holochain ] || cargo install holochain --version 0.6.3 --locked --debug --bin holochain --root .
cp -R "$here/zome" "$here/checker" .
# Both start from the conductor's own lock file, so that they have its versions of every crate.
for crate in zome checker; do
  cp "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/holochain-0.6.3/Cargo.lock "$crate/"
done
RUSTFLAGS='--cfg getrandom_backend="custom" -C link-arg=--allow-undefined' \
  cargo build --manifest-path zome/Cargo.toml --release --target wasm32-unknown-unknown
cargo build --manifest-path checker/Cargo.toml
cp target/wasm32-unknown-unknown/release/zome.wasm target/debug/checker bin/
