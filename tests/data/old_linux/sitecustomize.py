"""Makes workers behave as on Linux 5.13 without namespaces: Landlock 1, and no private folder."""

import sys

if sys.argv[0] == "-c":
    import py_landlock.landlock

    from grader.execution.confine import files, privileges

    files.get_abi_version = py_landlock.landlock.get_abi_version = lambda: 1
    privileges.private_memory_folder = lambda: None
