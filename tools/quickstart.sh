#!/usr/bin/env bash
# Installs what is missing, builds clhunt, and fuzzes every device for a minute.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install-packages.sh
tools/build.sh clhunt
# Coverage would take much of the minute to start. Status 1 says that a driver failed.
build/bin/clhunt fuzz --time 1m --no-coverage --out build/first-hunt || (($? == 1))
