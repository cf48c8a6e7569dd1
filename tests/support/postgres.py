"""A real Postgres on loopback, with a password."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.services import need_program

PASSWORD = "test-database-7c41e2"


@contextmanager
def postgres(port):
    """Yields the URL of an empty database."""
    # Debian keeps the server's programs off the PATH.
    debians = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default="pg_ctl")
    control = need_program(str(debians), "apt-get install postgresql")
    user = "postgres" if os.geteuid() == 0 else None  # Postgres refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="extabs-postgres-") as folder:

        def pg_ctl(*arguments):
            command = [control, "--silent", "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, timeout=300)

        if user:
            shutil.chown(folder, user)
        Path(folder, "password").write_text(PASSWORD)
        pg_ctl("init", "-o", "-U extabs -A scram-sha-256 --pwfile=password -E UTF8 --no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -F"
        pg_ctl("start", "--timeout=240", f"--log={folder}/log", "-o", options)
        try:
            yield f"postgresql://extabs:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            pg_ctl("stop", "--mode=immediate")
