"""The forms behind a character's pages."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns.errors import AlreadyDoneError, RefusedError
from campaigns.forms import OnceForm, reason_field
from characters.book import Book
from characters.models.character import ITEM_LENGTH, NOTES_LENGTH
from characters.operations.buying import Order, check_order
from characters.operations.calendar import MAX_DAYS
from rules.core.catalogue import NAME_LENGTH
from rules.core.errors import RulesError
from rules.core.quote import Quote
from rules.core.statline import LINE_LENGTH
from rules.core.system import Game

MAX_AMOUNT = 100_000_000
_ORDER = re.compile(
    rf"([a-z0-9./-]{{1,{ITEM_LENGTH}}})\|(\d{{1,4}})\|(\d{{1,4}})\|(-?\d{{1,12}}(?:\.\d{{1,8}})?)\|(\d{{1,9}})",
    re.ASCII,
)


def amount_field(label: str, low: int = 1, **more: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=MAX_AMOUNT, **more)


def days_field(label: str, low: int = 1, **more: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=MAX_DAYS, **more)


def read_order(data: QueryDict) -> Order:
    """The order on the button that was pressed. A row with a choice has a button that names its own select."""
    text = data.get("order") or data.get(f"choice:{data.get('row')}") or ""
    match = _ORDER.fullmatch(text)
    if not match:
        raise RefusedError("That is not one of the offers. Reload the page and try again.")
    claims = frozenset(data.getlist("claims"))
    return Order(match[1], int(match[2]), int(match[3]), Decimal(match[4]), int(match[5]), claims)


class PurchaseForm(forms.Form):
    """Valid only for a purchase that is legal, affordable and on the terms that the player saw."""

    def __init__(self, book: Book, data: QueryDict) -> None:
        super().__init__(data)
        self.book, self.posted = book, data

    def clean(self) -> dict[str, Any]:
        try:
            order = read_order(self.posted)
            return {"order": order, "quote": check_order(self.book, order)}
        except AlreadyDoneError:
            raise
        except RefusedError as error:
            raise ValidationError(list(error.reasons)) from None


class NewCharacterForm(OnceForm):
    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    line = forms.CharField(
        label="Stat line (optional)", max_length=LINE_LENGTH, required=False, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        self.fields["line"].help_text = f"Leave it empty to build step by step, or type one like {game.example}"

    def clean(self) -> dict[str, Any]:
        cleaned: dict[str, Any] = {**self.cleaned_data, "build": None}
        if cleaned.get("line"):
            try:
                name, cleaned["build"] = self.game.read_line(cleaned["line"])
                cleaned["name"] = cleaned.get("name") or name
            except RulesError as error:
                self.add_error("line", str(error))
        if not self.errors and not cleaned["name"]:
            self.add_error("name", "Give the character a name.")
        return cleaned


class DescriptionForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    notes = forms.CharField(
        max_length=NOTES_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text="Only the player and the GM can read these.",
    )
    seen_notes = forms.CharField(max_length=NOTES_LENGTH, required=False, widget=forms.HiddenInput)


class ElsewhereForm(OnceForm):
    what = reason_field("On what")
    price = amount_field("Amount")
    currency = forms.ChoiceField()

    def __init__(self, wallets: tuple[str, ...], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        only = forms.HiddenInput if len(wallets) == 1 else None
        choices = [(wallet, wallet) for wallet in wallets]
        self.fields["currency"] = forms.ChoiceField(choices=choices, initial=next(iter(wallets), ""), widget=only)


class GiveForm(OnceForm):
    rank = forms.IntegerField(min_value=0, max_value=9999, widget=forms.HiddenInput)
    price = amount_field("Price", low=0)
    days = days_field("Days of training", low=0)
    reason = reason_field(help_text="It goes into the character's history.")

    def __init__(self, game: Game, quote: Quote, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"rank": quote.rank, "price": int(quote.price), "days": quote.days}
        self.fields["price"].label = f"Price in {quote.currency}"
        if quote.currency not in game.wallets:
            del self.fields["price"]
        if not game.has_calendar:
            del self.fields["days"]


class ShortenForm(forms.Form):
    days_left = days_field("Days still to train", low=0)
    reason = reason_field()


class DaysForm(OnceForm):
    days = days_field("Days")


class TeacherForm(forms.Form):
    key = forms.ChoiceField(label="Teaches")
    taught_to = forms.IntegerField(label="Up to rating", min_value=0, max_value=99, help_text="0 ends the lessons.")

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.taught = [(entry.key, entry.name) for entry in game.catalogue if game.kind_of(entry.key).taught]
        self.fields["key"] = forms.ChoiceField(label="Teaches", choices=self.taught)
