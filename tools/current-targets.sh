#!/usr/bin/env bash
# current-targets.sh [DIR] sets up today's compilers in DIR on Debian 12, and prints a command that
# fuzzes each. Run it again after rebuilding clhunt. docs/targets.md describes them.
set -euo pipefail

dir=$(realpath -m "${1:-$HOME/clhunt-targets}")
if [[ $dir == *[^[:alnum:]/._-]* ]]; then
  echo "$dir: the commands would need quoting; choose a path of letters, digits and ._-" >&2
  exit 2
fi
mesa=$dir/mesa
mkdir -p "$dir"
cd "$(dirname "$0")/.."
as_root=()
((EUID == 0)) || as_root=(sudo)

tools/install-packages.sh debootstrap
[[ -x build/bin/clhunt ]] || tools/build.sh clhunt

# Mesa 26 needs a newer C library than Debian 12 has, so it gets a Debian 13 of its own.
install_mesa() {
  [[ -e $mesa/etc/apt/sources.list && ! -e $mesa/debootstrap ]] ||
    "${as_root[@]}" debootstrap --variant=minbase trixie "$mesa"
  sed 's/ trixie / trixie-backports /' "$mesa/etc/apt/sources.list" |
    "${as_root[@]}" tee "$mesa/etc/apt/sources.list.d/backports.list" > /dev/null
  "${as_root[@]}" chroot "$mesa" apt-get update -q
  "${as_root[@]}" chroot "$mesa" apt-get install -q -y --no-install-recommends -t trixie-backports \
    mesa-opencl-icd mesa-drm-shim libdw1t64 # Debian 12's takes no stacks with this libelf.
}

# With those of its libraries that Debian 13 lacks, so that nothing is compiled twice.
copy_clhunt() {
  local programs=(bin/clhunt libexec/clhunt/clhunt-{supervisor,worker}) program library
  for program in "${programs[@]}"; do
    "${as_root[@]}" install -D "build/$program" "$mesa/usr/local/$program"
  done
  ldd "${programs[@]/#/build/}" | awk '$2 == "=>" { print $3 }' | sort -u | while read -r library; do
    [[ -e $mesa$library ]] || "${as_root[@]}" cp -L "$library" "$mesa/usr/local/lib/"
  done
  "${as_root[@]}" chroot "$mesa" /sbin/ldconfig
}

# The mounts are the command's own, so they end with it, and it needs no root.
write_entrance() {
  cat > "$dir/in-mesa" << 'END'
#!/bin/sh
exec unshare --map-root-user --mount sh -ec '
  for folder in proc dev sys; do mount --rbind "/$folder" "$0/$folder"; done
  PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin exec env -u TMPDIR chroot "$0" "$@"
' "$(dirname "$0")/mesa" "$@"
END
  chmod +x "$dir/in-mesa"
}

from_conda() {
  [[ -d $dir/$1/conda-meta ]] || micromamba create -q -y -p "$dir/$1" -c conda-forge "${@:2}"
}

offer() {
  printf '\n# %s\nclhunt fuzz --time 1h --out %s' "$2" "$1"
  for word in "${@:3}"; do
    if [[ $word == *' '* ]]; then printf " '%s'" "$word"; else printf ' %s' "$word"; fi
  done
  echo
}

offer_shim() {
  offer "$1" "$2" --via "$dir/in-mesa" --icd libRusticlOpenCL.so.1 --env "RUSTICL_ENABLE=$3" \
    --env "LD_PRELOAD=lib$4_noop_drm_shim.so" "${@:5}"
}

offer_mesa() {
  offer llvmpipe "Mesa on the processor" --via "$dir/in-mesa" --icd libRusticlOpenCL.so.1
  offer_shim aco "Mesa for AMD, with ACO" radeonsi amdgpu --env AMDGPU_GPU_ID=gfx1201
  offer_shim radeonsi-llvm "Mesa for AMD, with LLVM" radeonsi amdgpu --env AMDGPU_GPU_ID=navi31 \
    --env AMD_DEBUG=usellvm
  offer_shim nouveau "Mesa for NVIDIA" nouveau nouveau
  offer_shim freedreno "Mesa for Qualcomm" freedreno freedreno --env FD_GPU_ID=740
}

offer_conda() {
  local intel=$dir/intel/lib/intel-ocl-cpu/libintelocl.so
  local clang="$dir/clang/bin/clang-23 -c -fno-crash-diagnostics"
  offer intel "Intel's CPU runtime" --icd "$intel"
  offer pocl "PoCL" --icd "$dir/pocl/lib/libpocl.so.2"
  offer clang-spirv "Clang's SPIR-V back end" --icd "$intel" \
    --spirv "$clang --target=spirv64v1.2 {options} {} -o {out}"
  offer clang-amd "Clang for AMD" --compiler "$clang --target=amdgcn-amd-amdhsa -mcpu=gfx1201 \
--rocm-device-lib-path=$dir/rocm/lib/amdgcn/bitcode {options} {}"
}

{
  install_mesa
  copy_clhunt
  write_entrance
} >&2
offer_mesa > "$dir/commands.txt"

if command -v micromamba > /dev/null; then
  {
    from_conda intel intel-opencl-rt
    from_conda pocl 'pocl>=7.1' pocl-cpu
    from_conda clang clang-23 spirv-tools
    from_conda rocm --no-deps rocm-device-libs
  } >&2
  offer_conda >> "$dir/commands.txt"
else
  echo "Without micromamba, Intel's runtime, PoCL 7 and Clang 23 are left out." >&2
fi

echo "# These commands are also in $dir/commands.txt. clhunt is $PWD/build/bin/clhunt."
cat "$dir/commands.txt"
