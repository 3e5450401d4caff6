#!/usr/bin/env bash
# Installs those of Debian 12's packages that clhunt needs and that are missing. Arguments name more.
set -euo pipefail

packages=(
  g++ cmake ninja-build pkg-config
  llvm-19-dev libclang-19-dev libclang-cpp19-dev
  ocl-icd-opencl-dev opencl-headers pocl-opencl-icd mesa-opencl-icd
  libboost1.81-dev libcli11-dev libfmt-dev nlohmann-json3-dev libkainjow-mustache-dev
  libsqlite3-dev libsqlitecpp-dev libmpfr-dev libdw-dev libseccomp-dev libdtl-dev libpugixml-dev
  libxxhash-dev libelf-dev libzydis-dev spirv-headers spirv-tools
  libgtest-dev libgmock-dev librapidcheck-dev gdb
  "$@"
)

if ! command -v dpkg-query > /dev/null; then
  echo "This is not Debian: install the equivalents of ${packages[*]}" >&2
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] ||
    missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

echo "Installing ${missing[*]}"
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -q
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -q -y --no-install-recommends "${missing[@]}"
