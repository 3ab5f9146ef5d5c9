"""Seeds and QR codes for links that are opened on another device."""

import ipaddress
from io import BytesIO
from random import Random

import segno
from django.http.request import split_domain_port, validate_host

MAX_QR_URL_LENGTH = 2000
_CODE_LENGTH = 5
_CODE_ALPHABET = "bcdfghjkmnpqrstvwxz23456789"  # no look-alike characters, and no vowels


def generate_code(key: str | None = None) -> str:
    """Returns an easily typed code, determined by `key` if one is given. It is not secret."""
    return "".join(Random(key).choices(_CODE_ALPHABET, k=_CODE_LENGTH))


def render_qr_image(url: str) -> bytes:
    """Returns an SVG document. A fixed mask avoids comparing all eight, the main cost."""
    buffer = BytesIO()
    segno.make_qr(url, error="l", mask=2).save(buffer, kind="svg", omitsize=True, light="#fff")
    return buffer.getvalue()


def is_reachable_origin(origin: str) -> bool:
    """Whether `origin` names the same server on another device."""
    host, _ = split_domain_port(origin.partition("//")[2])
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return not validate_host(host, [".localhost"])
    return not (address.is_loopback or address.is_unspecified)
