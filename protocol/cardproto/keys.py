"""Self-signed keys. Whoever holds one is known by its fingerprint."""

import datetime
import hashlib
from dataclasses import dataclass
from typing import Self

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.x509.oid import NameOID

# PEM readers skip text outside the blocks, so openssl still takes the file as it is.
_HEADER = b"cardd key, format 1\n"


@dataclass(frozen=True)
class Key:
    private: PrivateKeyTypes
    certificate: x509.Certificate

    @classmethod
    def make(cls, name: str) -> Self:
        """A new key. P-256, because the TLS library of every language speaks it."""
        private = ec.generate_private_key(ec.SECP256R1())
        subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
        certificate = x509.CertificateBuilder(
            issuer_name=subject,
            subject_name=subject,
            public_key=private.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime.datetime(2000, 1, 1),
            not_valid_after=datetime.datetime(9999, 12, 31, 23, 59, 59),
        ).sign(private, hashes.SHA256())
        return cls(private, certificate)

    @classmethod
    def from_pem(cls, data: bytes) -> Self:
        """Raises ValueError if the data is not a key and its certificate."""
        try:
            key = cls(
                serialization.load_pem_private_key(data, None), x509.load_pem_x509_certificate(data)
            )
        except (TypeError, UnsupportedAlgorithm) as error:
            raise ValueError("the key cannot be used") from error
        if key.private.public_key() != key.certificate.public_key():
            raise ValueError("the halves do not match")
        return key

    def pem(self) -> bytes:
        pem = serialization.Encoding.PEM
        private = self.private.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        return _HEADER + private + self.certificate.public_bytes(pem)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.certificate)


def fingerprint(certificate: x509.Certificate) -> str:
    """SHA-256 of the public key, in hex, so that a renewed certificate keeps its fingerprint."""
    public = certificate.public_key().public_bytes(
        serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    return hashlib.sha256(public).hexdigest()


def short(full: str) -> str:
    """The first 80 bits of a fingerprint, grouped for reading aloud."""
    return "-".join(full[start : start + 4] for start in range(0, 20, 4))
