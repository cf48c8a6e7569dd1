"""The folder in which the local stack keeps all that must last, and where its parts listen."""

import fcntl
import os
import secrets
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from extabs_core.errors import InputError
from extabs_core.files import reaching
from extabs_core.store.backend import Backend

HOST = "127.0.0.1"
WEED_PARTS = ("s3", "master", "volume", "filer")
_WEED_GRPC_OFFSET = 10_000
_BUCKET_URL = "s3://extabs/store"


@dataclass(frozen=True)
class Home:
    path: Path
    port: int
    own_store: str | None = None

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def seaweedfs(self) -> Path:
        return self.path / "seaweedfs"

    @property
    def environment_file(self) -> Path:
        return self.path / "env"

    @cached_property
    def serves_store(self) -> bool:
        """A stack keeps the kind of store that it began with, whatever is installed later."""
        if self.own_store or (self.path / "store").exists():
            return False
        can_serve = bool(shutil.which("weed") and find_spec("s3fs"))
        if self.seaweedfs.exists() and not can_serve:
            raise InputError(
                f"{self.path} keeps its store in SeaweedFS. "
                "Put weed on the PATH, and install 'extabs[s3]'."
            )
        return can_serve

    @property
    def store(self) -> str:
        elsewhere = self.own_store or str(self.path / "store")
        return _BUCKET_URL if self.serves_store else Backend(elsewhere).url

    @property
    def ports(self) -> list[int]:
        weed = [self.port_of(part) for part in WEED_PARTS] if self.serves_store else []
        return [self.port, *weed, *(port + _WEED_GRPC_OFFSET for port in weed)]

    def port_of(self, weed_part: str) -> int:
        return self.port + 1 + WEED_PARTS.index(weed_part)

    @contextmanager
    def owned(self) -> Iterator[None]:
        """Two stacks in one folder would damage each other's databases."""
        with reaching(str(self.path)):
            self.logs.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.path / "prefect").mkdir(mode=0o700, exist_ok=True)
        with (self.path / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"A stack is already running in {self.path}.") from None
            yield

    def write_client_environment(self) -> dict[str, str]:
        """What a client needs to reach the stack, also as a file for a shell to source."""
        login = os.environ.get("PREFECT_API_AUTH_STRING") or f"admin:{self._secret('password')}"
        variables = {
            "PREFECT_API_URL": f"{self.address}/api",
            "PREFECT_API_AUTH_STRING": login,
            "EXTABS_STORE": self.store,
        }
        if self.serves_store:
            variables["AWS_ENDPOINT_URL"] = f"http://{HOST}:{self.port_of('s3')}"
            variables["AWS_ACCESS_KEY_ID"] = "extabs"
            variables["AWS_SECRET_ACCESS_KEY"] = self._secret("store-key")
        lines = [f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()]
        _write_private(self.environment_file, "".join(lines))
        return variables

    def _secret(self, name: str) -> str:
        if not (file := self.path / name).exists():
            _write_private(file, secrets.token_hex(16))
        return file.read_text().strip()


def _write_private(file: Path, text: str) -> None:
    file.touch(mode=0o600)
    file.write_text(text)
