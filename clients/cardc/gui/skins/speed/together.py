"""Two people at one window. The table for one already keeps each port's cards apart."""

from cardc.gui.skins.speed.skin import SKIN as SKIN
