#!/bin/bash
# Double-click to start Content Studio. It finds a suitable Python and runs scripts/run.py with it.
# Written for the bash 3.2 that macOS has.

stop() {
  printf '\n%s\n' "$1"
  read -r -p "Press Return to close this window. " _
  exit "${2:-1}"
}

scripts="$(dirname -- "$0")/scripts"
[ -f "$scripts/run.py" ] ||
  stop "This file must stay in the Content Studio folder. To start from elsewhere, make an alias of it."

# Without Apple's developer tools, its python3 only opens a window that offers to install them.
stub=""
if tools=$(command -v xcode-select) && ! "$tools" -p >/dev/null 2>&1; then
  stub="$(dirname -- "$tools")/python3"
fi

IFS=: read -r -a folders <<<"$PATH"
folders+=(/Library/Frameworks/Python.framework/Versions/3.*/bin /opt/homebrew/bin /usr/local/bin /opt/local/bin)
folders+=("$HOME/.local/bin")

chosen=""
for folder in "${folders[@]}"; do
  for python in "$folder/python3" "$folder"/python3.[1-9][0-9]; do
    if [ ! -x "$python" ] || [ "$python" -ef "$stub" ]; then continue; fi
    "$python" "$scripts/systems.py" </dev/null >/dev/null 2>&1
    case $? in
      0) chosen=$python && break 2 ;;
      # Unless a better one turns up, run.py tries this one and says what is wrong with it.
      3) chosen=${chosen:-$python} ;;
    esac
  done
done

[ -n "$chosen" ] || stop "Content Studio needs Python 3.11 or newer, and this Mac does not have it.
Install it from https://www.python.org/downloads/ and then double-click this file again."

"$chosen" "$scripts/run.py" "$@"
status=$?
# 130 is Ctrl+C.
[ $status = 0 ] || [ $status = 130 ] || stop "Content Studio has stopped. The lines above say why." $status
