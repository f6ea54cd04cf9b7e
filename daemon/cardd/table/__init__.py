"""One table, of any game.

`Table` routes each input to the part that owns the state concerned. A part is given what it needs,
changes only what is its own, and yields `effects` for the rest. No part knows the table.
"""
