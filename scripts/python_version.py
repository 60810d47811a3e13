# coding: utf-8  # noqa: UP009
"""Importing this stops an unfit Python with a plain message, so every Python must be able to parse it."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    FOUND = sys.version.split()[0]
    sys.exit(
        "Το Μπαούλο χρειάζεται Python 3.11 ή νεότερη, ενώ αυτή είναι η " + FOUND + ".\n"
        "Baoulo needs Python 3.11 or newer: https://www.python.org/downloads/"
    )

# The libraries that hear and speak come ready-made for each version of Python, and lag behind it.
if sys.version_info >= (3, 15):
    FOUND = ".".join(map(str, sys.version_info[:2]))
    sys.exit(
        "Η Python " + FOUND + " είναι πολύ καινούργια για το Μπαούλο. "
        "Εγκαταστήστε την 3.13 ή κατεβάστε το έτοιμο πακέτο.\n"
        "This Python is too new for Baoulo. Install 3.13: https://www.python.org/downloads/"
    )
