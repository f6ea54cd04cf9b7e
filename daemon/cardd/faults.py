"""Faults of the daemon's own, which are logged and survived."""

import logging

log = logging.getLogger("cardd.room")


def log_fault(where: str, error: BaseException | None) -> None:
    """What the error says stays out of the message, for it might hold a hidden card."""
    log.error("fault in %s", where, exc_info=error)
