"""`cardd invite`: the link for phones, and its QR code."""

import argparse
from pathlib import Path

import segno

from cardd import places
from cardd.admin.orders import Order, give
from cardproto.base import Refused
from cardscene.invitations import WARNING, address_in


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--new", action="store_true", help="end the old invitation first")
    parser.add_argument("--address", help="which of this machine's addresses the link is to name")
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    folder = places.find_room(args)
    links = _links(folder, Order("invite"))
    address = args.address or next(iter(links))
    if address not in links:
        message = f"The room is not at {address}. It is at {', '.join(links)}."
        raise Refused("bad_address", message)
    if args.new:
        links |= _links(folder, Order("invite", "new"))
    link = links.pop(address)
    segno.make_qr(link).terminal(compact=True)
    print(f"phones at {link}\nthe TV at {link.replace('/#', '/tv#')}")
    if links and link.startswith("https:"):
        print(f"For a link that bypasses the proxy, give --address one of: {', '.join(links)}")
    elif links:
        print(f"If phones cannot reach {address}, give --address one of: {', '.join(links)}")
    is_public = any(each.startswith("https:") for each in (link, *links.values()))
    if args.new and not is_public and not (folder / places.PASSWORD_FILE).exists():
        print(
            "The room has no password, so a new invitation keeps nobody out. "
            "Set one with `cardd password`."
        )
    elif args.new:
        print(
            "Send everybody the new link. Whoever is connected plays on, "
            "but a page that is reloaded may need it to get back in."
        )
    if link.startswith("http:"):
        print(WARNING)
    return 0


def _links(folder: Path, order: Order) -> dict[str, str]:
    """The room's links by their addresses, the likeliest first."""
    return {address_in(link): link for link in give(folder, order).message.splitlines()}
