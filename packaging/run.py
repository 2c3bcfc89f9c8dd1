"""Set up Neural Workbench in this checkout's .venv, then run it.

python packaging/run.py                       open the window
python packaging/run.py ARGS                  run `neural-workbench ARGS`
python packaging/run.py test [PYTEST ARGS]    run the tests
"""

# Every Python, even 2.7, must parse this file to say that it is too old. The work is in launcher.py.
import platform
import sys

OLDEST_PYTHON = (3, 14)

if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "Neural Workbench needs Python 3.14 or newer, and this is Python "
            + platform.python_version()
            + ".\nRun the same command with a newer one, from https://www.python.org/downloads/."
        )

    import launcher

    launcher.main(sys.argv[1:])
