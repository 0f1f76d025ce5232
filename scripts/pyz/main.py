"""`__main__.py` of ortinstall.pyz."""

import os
import sys

ORTINSTALL_ARCHIVE = os.path.dirname(os.path.abspath(__file__))  # read by ortinstall._base.own_install

try:
    import ortinstall
except ImportError as error:
    sys.exit(f"error: {error}")

with ortinstall._own_libraries:
    from ortinstall._cli import main

    main()
