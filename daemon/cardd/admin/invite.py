"""`cardd invite`: the link for phones, and its QR code."""

import argparse

import segno

from cardd import places
from cardd.admin.orders import Order, give


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--new", action="store_true", help="end the old invitation first")
    places.add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    link = give(places.state_folder(args), Order("invite", "new" * args.new)).message
    segno.make_qr(link).terminal(compact=True)
    print(f"phones at {link}\nthe TV at {link.replace('/#', '/tv#')}")
    print("Others on the network can read what phones are sent, for it is plain HTTP.")
    return 0
