"""Cards, chips, faces and felt, drawn by our own code at the size that they will be shown.

Every painter is a pure function of its arguments, and takes sizes in real pixels. Its result is
cached and shared, so a caller that wants to change one copies it first.
"""

from cardc.gui.widgets.art.emblem import icon
from cardc.gui.widgets.art.pictures import take_messages

__all__ = ["icon", "take_messages"]
