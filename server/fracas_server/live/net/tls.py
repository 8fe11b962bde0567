"""A certificate for serving HTTPS with no proxy."""

import ssl
from pathlib import Path
from typing import NoReturn

from fracas_schema.values import Refusal


def tls_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    """Without `key`, the certificate's file holds that too. Raises a Refusal that names the cause."""
    holder = key or certificate
    if b"CERTIFICATE-----" not in _read(certificate):
        raise Refusal("invalid", f"{certificate} holds no certificate. --cert takes a PEM file, such as fullchain.pem.")
    if b"PRIVATE KEY-----" not in _read(holder):
        raise Refusal("invalid", f"{holder} holds no private key. --key takes a PEM file, such as privkey.pem.")

    def no_password() -> NoReturn:
        raise Refusal("invalid", f"The key in {holder} has a password. `openssl pkey` saves a copy without one.")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, no_password)
    except ssl.SSLError as error:
        foreign = error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED")
        cause = "they do not belong together" if foreign else f"one is damaged or too weak ({error.reason or 'PEM'})"
        raise Refusal("invalid", f"Cannot use the certificate {certificate} and the key {holder}: {cause}.") from None
    return context


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise Refusal("invalid", f"Cannot read {file}: {error.strerror}.") from None
