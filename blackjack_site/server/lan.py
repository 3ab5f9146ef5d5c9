"""The addresses at which other devices on the local network reach this computer."""

from ipaddress import IPv4Address

import ifaddr


def list_lan_addresses(host: str) -> list[str]:
    """Returns the IPv4 addresses that a listener on `host` serves, the most likely first."""
    addresses = [
        IPv4Address(interface.ip)
        for adapter in ifaddr.get_adapters()
        for interface in adapter.ips
        if interface.is_IPv4 and host in ("0.0.0.0", interface.ip)
    ]
    routable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    # Container bridges usually use 172.16.0.0/12. They and VPNs seldom use 192.168.0.0/16.
    return sorted(routable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
