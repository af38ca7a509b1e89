"""Access tokens: the VM's own, or those of a key file on a machine outside Google Cloud."""

from __future__ import annotations

import base64
import json
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from . import bootstrap
from .google import Json
from .system import Failure

_KEPT_SECONDS = 60  # the metadata server gives no token that has less than 5 minutes left
_TOKEN_URI = "https://oauth2.googleapis.com/token"


class Tokens:
    def __init__(self, key_file: str | None = None) -> None:
        self._key_file = key_file
        self._lock = threading.Lock()
        self._token, self._until = "", 0.0

    def __call__(self) -> str:
        with self._lock:
            if time.monotonic() >= self._until:
                self._token = _exchange(Path(self._key_file)) if self._key_file else bootstrap.access_token()
                self._until = time.monotonic() + _KEPT_SECONDS
            return self._token


def _exchange(path: Path) -> str:
    try:
        key = json.loads(path.read_bytes())
        if key["type"] == "service_account":
            grant = {"grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer", "assertion": _assertion(key)}
        else:
            grant = {name: key[name] for name in ("client_id", "client_secret", "refresh_token")}
            grant["grant_type"] = "refresh_token"
    except (OSError, ValueError, KeyError, TypeError, subprocess.CalledProcessError) as error:
        raise Failure(f"cannot use {path} as the key of a service account or a user: {error!r}") from None
    with urlopen(key.get("token_uri", _TOKEN_URI), urlencode(grant).encode(), timeout=60) as answer:
        return str(json.load(answer)["access_token"])


def _assertion(key: Json) -> str:
    now = int(time.time())
    claims = {"iss": key["client_email"], "aud": key.get("token_uri", _TOKEN_URI), "iat": now, "exp": now + 3600}
    claims["scope"] = "https://www.googleapis.com/auth/cloud-platform"
    signed = b".".join(_encoded(json.dumps(part).encode()) for part in ({"alg": "RS256", "typ": "JWT"}, claims))
    with tempfile.NamedTemporaryFile("w") as private:  # the standard library has no RSA
        private.write(key["private_key"])
        private.flush()
        command = ["openssl", "dgst", "-sha256", "-sign", private.name]
        signature = subprocess.run(command, input=signed, capture_output=True, check=True).stdout
    return (signed + b"." + _encoded(signature)).decode()


def _encoded(data: bytes) -> bytes:
    return base64.urlsafe_b64encode(data).rstrip(b"=")
