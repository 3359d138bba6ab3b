"""Certificates of rank and of rating grade, on A4 landscape."""

from msgspec import Struct

from awards.documents.typeset import Letterhead, Link, typeset


class Certificate(Struct, frozen=True):
    """Read from the top: `heading`, the federation, `certifies`, `name`, `attained`, `rank`."""

    heading: str
    certifies: str
    name: str
    attained: str
    rank: str
    number: str
    dated: str
    link: Link


def certificate_pdf(certificate: Certificate, letterhead: Letterhead) -> bytes:
    return typeset("certificate", letterhead, certificate=certificate)
