"""`python -m extabs.cli`, for starting extabs with the interpreter that is already running."""

from extabs.cli.main import main

main()
