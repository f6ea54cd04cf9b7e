"""The design sheet as CSS, which opens the page's style sheet.

Each value becomes a custom property, such as `--gold` or `--size-title`. A table and a card back
are chosen by the attributes `data-table` and `data-back`, on the root or on any element below it.
"""

from collections.abc import Mapping

from msgspec.structs import asdict

from cardscene.design import DESIGN


def design_css() -> str:
    font, motion = DESIGN.type, DESIGN.motion
    root = {
        **asdict(DESIGN.colours),
        **{f"suit-{letter}": colour for letter, colour in DESIGN.suits.items()},
        **{name: f"{size}rem" for name, size in asdict(DESIGN.space).items()},
        "family": f'"{font.family}", system-ui, sans-serif',
        "quick": f"{motion.quick_ms}ms",
        "move": f"{motion.move_ms}ms",
        "stagger": f"{motion.stagger_ms}ms",
        "beat": f"{motion.beat_ms}ms",
        "ease": f"cubic-bezier{motion.ease}",
        # The page's options list these.
        "tables": ",".join(f"{name}:{table.title}" for name, table in DESIGN.tables.items()),
        "backs": ",".join(f"{name}:{name.capitalize()}" for name in DESIGN.backs),
    }
    # Text inside an element of the class "prose" grows with the option of large text.
    sizes = {
        f"size-{name}": f"calc({size}rem * var(--zoom, 1))"
        for name, size in asdict(font.sizes).items()
    }
    tables = {
        name: {f"table-{part}": value for part, value in asdict(table).items() if part != "title"}
        for name, table in DESIGN.tables.items()
    }
    backs = {
        name: {"back": f"url(/back-{name}.svg)", "back-colour": colour}
        for name, colour in DESIGN.backs.items()
    }
    rules = [
        _font_face(font.regular_file, "100 500"),
        _font_face(font.bold_file, "600 900"),
        _rule(":root", root),
        _rule(":root, .prose", sizes),
        *_choices("table", tables),
        *_choices("back", backs),
        *(
            _rule(f'[data-team="{number}"]', {"team": team.colour, "team-sign": f'"{team.sign}"'})
            for number, team in enumerate(DESIGN.teams)
        ),
    ]
    return "\n".join(rules) + "\n"


def _font_face(file: str, weights: str) -> str:
    return (
        f'@font-face {{ font-family: "{DESIGN.type.family}"; font-weight: {weights}; '
        f"font-display: swap; src: url(/{file}.woff2); }}"
    )


def _choices(attribute: str, choices: Mapping[str, Mapping[str, str]]) -> list[str]:
    """The first choice also holds where none has been made."""
    default = _rule(":root", next(iter(choices.values())))
    return [default, *(_rule(f'[data-{attribute}="{name}"]', choices[name]) for name in choices)]


def _rule(selector: str, properties: Mapping[str, str]) -> str:
    lines = (f"  --{name.replace('_', '-')}: {value};\n" for name, value in properties.items())
    return f"{selector} {{\n{''.join(lines)}}}"
