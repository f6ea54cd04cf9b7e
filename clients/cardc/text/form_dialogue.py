"""Any form, as questions and answers.

The fields are asked for one at a time. Each answer goes to the room as text, in a draft, and the
form that comes back says whether it will do and which field is next. Nothing is changed until the
player types `done`. A form with only one field is sent as soon as that is answered.
"""

import re
from collections.abc import Collection
from typing import Final

import msgspec
from msgspec.structs import replace

from cardc.text import commands
from cardc.text.confirmation import NO, YES, check_not_hasty
from cardc.text.console import SETTLE_MS, Console
from cardc.text.exchange import Exchange
from cardproto import fields
from cardproto.base import Refused
from cardproto.notices import SheetNotice
from cardproto.numerals import sign_in
from cardproto.requests import AskSheet, FillIn
from cardproto.sheets import Field, Form
from cardproto.text import printable
from cardscene.sheets import sentences

_HOW: Final = (
    "Answer each question, or keep its value with an empty line. At any of them, type KEY=VALUE "
    "to change another, fields to hear them all, done to finish, or back to change nothing."
)


class FormDialogue:
    def __init__(self, console: Console, exchange: Exchange, asked: AskSheet, form: Form) -> None:
        self.open = True
        self._console, self._exchange, self._asked, self._form = console, exchange, asked, form
        self._seq = exchange.latest_seq
        self._values: dict[str, str] = {}
        #: The keys of the fields that have been answered or passed over.
        self._passed: set[str] = set()
        #: The key of the field whose help was told last, so that it is not told twice running.
        self._explained = ""
        self._warned = False
        #: The fields as they were before any answer.
        self._at_first = _fields(form)
        #: A yes that was entered before this time was not an answer to the warning.
        self._yes_counts_from_s = 0.0
        title, *_ = sentences.sentences(form)
        console.say(title, "" if self._has_one_field else _HOW)
        self._ask_next()

    def answer(self, line: str) -> None:
        field, text = self._current, line.strip()
        word = text.lower()
        ready_made = {offer.label.lower(): offer.makes for offer in self._form.offers}
        if self._warned and word in YES:
            self._agree()
        elif self._form.is_query and word in YES:
            self._finish()
        elif (self._warned or self._form.is_query) and word in NO:
            self.give_up()
        elif field and field.if_empty and self._has_one_field and word != "back":
            self._give({field.key: text})
        elif field and field.kind == "secret" and not field.if_empty and self._is_secret(line):
            self._give({field.key: line})
        elif word == "back" or (not text and self._has_one_field):
            self.give_up()
        elif word == "done" and field and field.error and self._usual_sum:
            self._give({field.key: self._at_first[0].value})
        elif word == "done":
            self._finish()
        elif word in ("fields", "help", "?"):
            self._console.say(*sentences.labelled(self._form), _HOW)
            self._ask_next()
        elif word == "menu" and not (field and field.kind == "text"):
            self._console.say("A form is open. Type back to leave it, and then menu.")
        elif word == "quit":
            self._console.quit()
        elif isinstance(filled := ready_made.get(word), FillIn):
            self._values |= filled.values
            self._send(draft=True, then_finish=True)
        elif re.match(r"[\w-]+=", text):
            self._give(commands.pairs(text))
        elif labelled := self._by_label(text):
            self._give(labelled)
        elif field and text:
            self._give({field.key: text})
        elif field:
            self._keep(field)
        else:
            self._ask_next()

    def close(self) -> None:
        self.open = False
        self._console.hide_typing(False)

    def give_up(self) -> None:
        self.close()
        self._console.say("Nothing was changed.")

    def _is_secret(self, line: str) -> bool:
        """A lone password may be any word. A longer form has promised what some lines will do."""
        if self._has_one_field:
            return bool(line)
        word = line.strip().lower()
        names_a_field = any(word.startswith(f"{each.key}=") for each in _fields(self._form))
        return bool(line) and not names_a_field and word not in ("done", "back", "fields")

    def _is_wrong(self, field: Field) -> bool:
        """An empty field is not wrong before it has been asked for."""
        return bool(field.error) and (bool(field.value) or field.key in self._passed)

    @property
    def _has_one_field(self) -> bool:
        return len(_fields(self._form)) == 1

    @property
    def is_one_sum(self) -> bool:
        return self._has_one_field and _fields(self._form)[0].kind == "number"

    @property
    def _usual_sum(self) -> str:
        """The sum that the form offered as it opened, if it asks for nothing else."""
        if not self.is_one_sum or (first := self._at_first[0]).error:
            return ""
        return printable(first.shown or first.value)

    @property
    def _current(self) -> Field | None:
        """The first field that is wrong, or else the first that has not been asked for."""
        all_fields = _fields(self._form)
        wrong = (each for each in all_fields if self._is_wrong(each) or self._has_one_field)
        unasked = (each for each in all_fields if each.key not in self._passed)
        return next(wrong, None) or next(unasked, None)

    def _ask_next(self) -> None:
        field, say = self._current, self._console.say
        self._console.hide_typing(field is not None and field.kind == "secret")
        if self._form.is_query:
            say(f"{self._form.error} Type yes, or no to change nothing.")
            return
        say(self._form.error)
        if field is None:
            say(f"That is all. {self._form.submit}? Type done, or back to change nothing.")
        elif not self._has_one_field:
            field = field if self._is_wrong(field) else replace(field, error="")
            help = "" if field.key == self._explained else sentences.field_help(field)
            self._explained = field.key
            say(f"[{field.key}] {sentences.field_words(field)} {help}".rstrip())
            if field.error and field.key in self._values:
                say("Answer again, or take that answer back with an empty line.")
        else:
            say(field.error or sentences.field_help(field))
            if field.if_empty:
                ways = f"an empty line to {field.if_empty}, or back"
            elif field.value and field.kind != "secret" and not field.error:
                ways = f"done for {printable(field.shown or field.value)}, or an empty line"
            elif self._usual_sum:
                ways = f"done for {self._usual_sum}, or an empty line"
            else:
                ways = "or an empty line"
            say(f"Type the {field.label.lower()}, {ways} to give up.")

    def _by_label(self, text: str) -> dict[str, str]:
        """What a line such as "big blind=20" gives, if it begins with a field's label."""
        label, equals, value = text.partition("=")
        wanted = label.strip().lower()
        named = (each for each in _fields(self._form) if each.label.lower() == wanted)
        return {each.key: value.strip() for each in named if equals}

    def _give(self, values: dict[str, str]) -> None:
        keys = [each.key for each in _fields(self._form)]
        for key in values:
            if key not in keys:
                raise Refused("unclear", fields.unknown("field", key, keys))
        check_length(values)
        self._values |= values
        self._passed |= values.keys()
        if self.is_one_sum:
            self._send(draft=True, then_finish=True)  # A sum has a price of its own to be told.
        elif self._has_one_field:
            self._finish()
        elif "currency" in keys and any(map(sign_in, values.values())):
            self._send(draft=True, answered={*values, "currency"})  # A sign sets that too.
        else:
            self._send(draft=True, answered=values.keys())

    def _keep(self, field: Field) -> None:
        """Passes over a field. An answer to it that was refused is taken back."""
        self._passed.add(field.key)
        if field.error and field.key in self._values:
            del self._values[field.key]
            self._send(draft=True)
        else:
            self._ask_next()

    def _finish(self) -> None:
        if self._form.doubt and not self._warned:
            self._warned = True
            self._yes_counts_from_s = self._console.now_s + SETTLE_MS / 1000
            if self.is_one_sum:
                self._console.say(f"{self._form.submit}. Type yes to go ahead, or no.")
            else:
                self._console.say(sentences.typed_doubt(self._form.doubt, "done"))
        else:
            self._send(draft=False)

    def _agree(self) -> None:
        check_not_hasty(self._console, self._yes_counts_from_s)
        self._finish()

    def _send(
        self, *, draft: bool, answered: Collection[str] = (), then_finish: bool = False
    ) -> None:
        """The fields that have just been `answered` are read back, as the room understood them."""

        def heard(notice: SheetNotice) -> None:
            if not isinstance(notice.body, Form):
                self.close()
                self._console.say(notice.done)
            elif self.open:
                self._form, self._warned = notice.body, False
                if not draft:
                    # It was refused, perhaps as stale. The player has now been told how it stands.
                    self._seq = self._exchange.latest_seq
                wrong = {each.key for each in _fields(self._form) if each.error}
                if then_finish and not (wrong or self._form.error):
                    self._finish()
                    return
                if not draft:
                    self._passed |= wrong
                    if not (wrong or self._form.error):  # It lacks an answer that it needs.
                        self._passed -= {e.key for e in _fields(self._form) if not e.value}
                taken = (e for e in _fields(self._form) if e.key in answered and not e.error)
                self._console.say(*map(sentences.field_words, taken))
                self._ask_next()

        request = FillIn(self._asked.sheet, self._asked.about, self._values, draft, seq=self._seq)
        self._exchange.fetch(request, heard)


def fill_in_at_once(
    console: Console,
    exchange: Exchange,
    form: AskSheet,
    values: dict[str, str],
    seq: int | None = None,
) -> None:
    """For a command that holds all its answers, such as `set ante=5`. It asks no questions."""

    def heard(notice: SheetNotice) -> None:
        if isinstance(notice.body, Form):
            console.say(notice.body.error, *(each.error for each in _fields(notice.body)))
        else:
            console.say(notice.done)

    check_length(values)
    exchange.fetch(FillIn(form.sheet, form.about, values, seq=seq), heard)


def check_length(values: dict[str, str]) -> None:
    try:
        msgspec.convert({"sheet": "", "values": values}, FillIn)
    except msgspec.ValidationError:
        raise Refused("unclear", "That is too long.") from None


def _fields(form: Form) -> list[Field]:
    return [field for group in form.groups for field in group.fields]
