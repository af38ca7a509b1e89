"""Hashes, identifiers and decryption."""

import hashlib
from functools import partial

from clusterwright.hcl.convert import show
from clusterwright.hcl.functions.encoding import from_base64, to_base64
from clusterwright.hcl.functions.signature import ArgumentError, Family, whole
from clusterwright.hcl.limits import LimitError
from clusterwright.hcl.numbers import Number
from clusterwright.hcl.types import NUMBER, STRING
from clusterwright.hcl.values import Value

FUNCTIONS = Family()
define = FUNCTIONS.define

# Each function's algorithm, and how it writes the digest.
HASHES = {name: (name, bytes.hex) for name in ("md5", "sha1", "sha256", "sha512")} | {
    f"base64{name}": (name, to_base64) for name in ("sha256", "sha512")
}

_HIGHEST_COST = 16  # each step doubles the time, and this one takes seconds


def _hash(name: str, text: str) -> Value:
    algorithm, write = HASHES[name]
    return write(getattr(hashlib, algorithm)(text.encode(), usedforsecurity=False).digest())


for _name in HASHES:
    define(_name, STRING, returns=STRING)(partial(_hash, _name))


@define("uuid", returns=STRING)
def _uuid() -> Value:
    import uuid

    return str(uuid.uuid4())


@define("uuidv5", STRING, STRING, returns=STRING)
def _uuidv5(namespace: str, name: str) -> Value:
    import uuid

    named = {"dns": uuid.NAMESPACE_DNS, "url": uuid.NAMESPACE_URL, "oid": uuid.NAMESPACE_OID}
    named["x500"] = uuid.NAMESPACE_X500
    try:
        return str(uuid.uuid5(named.get(namespace) or uuid.UUID(namespace), name))
    except ValueError:
        raise ArgumentError(0, f"{show(namespace)} is not a namespace", "use dns, url, oid, x500 or a UUID") from None


@define("bcrypt", STRING, rest=NUMBER, most_rest=1, returns=STRING)
def _bcrypt(text: str, cost: Number = 10) -> Value:
    import bcrypt

    rounds = whole(cost, 1, most=31)
    if rounds > _HIGHEST_COST:
        raise LimitError(f"bcrypt(): the cost may be at most {_HIGHEST_COST}")
    if len(text.encode()) > 72:
        raise ArgumentError(0, "at most 72 bytes can be hashed")
    return bcrypt.hashpw(text.encode(), bcrypt.gensalt(rounds if rounds >= 4 else 10, b"2a")).decode()


@define("rsadecrypt", STRING, STRING, returns=STRING)
def _rsadecrypt(ciphertext: str, private_key: str) -> Value:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric import padding, rsa
    from cryptography.hazmat.primitives.serialization import load_pem_private_key, load_ssh_private_key

    data = from_base64(ciphertext)
    load = load_ssh_private_key if "BEGIN OPENSSH" in private_key else load_pem_private_key
    try:
        key = load(private_key.encode(), None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, rsa.RSAPrivateKey):
        raise ArgumentError(1, "an RSA private key with no passphrase is required")
    try:
        return key.decrypt(data, padding.PKCS1v15()).decode()
    except ValueError:
        raise ArgumentError(0, "this does not decrypt to text with that key") from None
