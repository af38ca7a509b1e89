"""The entry point."""

import atexit
import gc
import io
import os
import sys
from typing import NoReturn

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def main() -> NoReturn:
    # Imports and blueprints make up to millions of objects and little garbage, so searching them often is waste.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    only_writes_files = sys.argv[1:2] == ["create"]
    if only_writes_files:  # it needs nearly all of them until it ends
        gc.disable()
    if sys.argv[1:2] in (["create"], ["check"]):
        from clusterwright.cli.kept_code import KeptCode
        from clusterwright.cli.quick_yaml import import_yaml

        sys.meta_path.insert(0, kept := KeptCode(sys.argv[1]))
        atexit.register(kept.save)
        import_yaml()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding == "ascii":  # more likely unset than meant
            stream.reconfigure(encoding="utf-8", errors="replace")
    from clusterwright.cli.root import run

    status = run(sys.argv[1:])
    if only_writes_files:  # which are closed, and its messages flushed; freeing each object would take a twentieth more
        atexit._run_exitfuncs()  # a download may be in a temporary directory
        os._exit(status)
    gc.freeze()  # or Python would search them once more on its way out
    sys.exit(status)
