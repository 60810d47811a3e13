#!/bin/sh
# It ends at once: macOS would not run it again, for a second double-click, while it lasted.
resources="$(cd "$(dirname "$0")/../Resources" && pwd)"
python="$resources/python/bin/python@PYTHON@"

# The user has just allowed this app, and macOS would ask again for each library inside it.
if xattr -p com.apple.quarantine "$python" >/dev/null 2>&1; then
    xattr -dr com.apple.quarantine "$resources" 2>/dev/null
fi
if ! "$python" -I -S -c ""; then
    osascript -e 'on run texts' -e 'display alert (item 1 of texts)' -e 'end run' "@WRONG_MAC@"
    exit 1
fi
nohup "$python" -I -X utf8 "$resources/start.py" "$@" </dev/null >/dev/null 2>&1 &
