#!/bin/sh
resources="$(cd "$(dirname "$0")/.." && pwd)"
exec "$resources/python/bin/python@PYTHON@" -I -X utf8 "$resources/start.py" --console "$@"
