"""What the builder of a form gives back, and how a refusal finds its place in a form.

A form's builder is given the values that came back, or none at first. It reads them, and returns
the form as it now stands with the request that it amounts to. Nothing else reads typed text.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from cardproto.requests import Request
from cardproto.sheets import Field, Form

#: What was typed or chosen, by the field's key.
Values = Mapping[str, str]


@dataclass(frozen=True)
class Filled:
    """A form with some values in it."""

    form: Form
    #: What to say once it has been carried out. It is empty while anything is wrong or missing.
    done: str = ""
    #: What carries it out. There may be nothing to do.
    request: Request | None = None
    #: By key, the labels of fields that the form leaves out just now, but that a refusal may name.
    hidden_labels: Mapping[str, str] = field(default_factory=dict)
    #: Why the request may be a slip. The room then asks once, before it carries it out.
    warning: str = ""

    def queried(self) -> Form:
        """The form as it asks whether its values are really meant."""
        submit = f"Yes, {self.form.submit[:1].lower()}{self.form.submit[1:]}"
        question = f"{self.warning} Is that right?"
        return replace(self.form, error=question, submit=submit, is_query=True)

    def refused(self, message: str) -> Form:
        """The form with a refusal in it, at the first field that it names or at the only one.

        The room's refusals name a setting by its key in quotes. Here that becomes its label.
        """
        fields = [each for group in self.form.groups for each in group.fields]
        named = [each.key for each in fields if f'"{each.key}"' in message]
        named.sort(key=lambda key: message.index(f'"{key}"'))
        labels = {**self.hidden_labels, **{each.key: each.label for each in fields}}
        for key, label in labels.items():
            message = message.replace(f'"{key}"', label)
        if not named and len(fields) != 1:
            return replace(self.form, error=message)
        at_fault = named[0] if named else fields[0].key

        def marked(each: Field) -> Field:
            return replace(each, error=message) if each.key == at_fault else each

        groups = (replace(g, fields=tuple(map(marked, g.fields))) for g in self.form.groups)
        return replace(self.form, groups=tuple(groups))
