# coding: utf-8  # noqa: UP009
"""Importing this stops an old Python with a plain message, so every Python must be able to parse it."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    FOUND = sys.version.split()[0]
    sys.exit(
        "Το Μπαούλο χρειάζεται Python 3.11 ή νεότερη, ενώ αυτή είναι η " + FOUND + ".\n"
        "Baoulo needs Python 3.11 or newer: https://www.python.org/downloads/"
    )
