#!/usr/bin/env bash
# Installs what is missing, builds clhunt, and fuzzes every device for a minute.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install-packages.sh
tools/build.sh clhunt
# Status 1 says that a driver failed, which is what we came for.
build/bin/clhunt fuzz --time 1m --out build/first-hunt || (($? == 1))
