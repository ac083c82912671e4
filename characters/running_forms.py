"""The forms for NPCs, for handing a character on, and for what cannot be taken back."""

from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.models import Campaign, Member, User
from characters.forms import NewCharacterForm
from characters.models import Character
from rules.core.names import folded
from rules.core.statline import LINE_LENGTH
from rules.core.system import Game


def _visibility_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="What players see",
        choices=Character.Npc.choices,
        coerce=Character.Npc,
        initial=Character.Npc.HIDDEN,
        widget=forms.RadioSelect,
    )


class NewNpcForm(NewCharacterForm):
    npc = _visibility_field()
    field_order = ["line", "name"]

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(game, *args, **kwargs)
        line, name = self.fields["line"], self.fields["name"]
        line.label, line.help_text = "Stat line", f"Like {game.example}. What you leave out is average."
        name.help_text = "Not needed if the line starts with one."


class VisibilityForm(forms.Form):
    npc = _visibility_field()


class RetypeForm(forms.Form):
    line = forms.CharField(
        label="Stat line",
        max_length=LINE_LENGTH,
        widget=forms.Textarea({"rows": 4}),
        help_text="Saving replaces all that the NPC has with what this line says.",
    )
    seen_line = forms.CharField(max_length=10 * LINE_LENGTH, required=False, widget=forms.HiddenInput)


class HandForm(forms.Form):
    def __init__(self, members: Iterable[Member], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.heirs = [(member.pk, member.user.username) for member in members]
        self.fields["member"] = forms.TypedChoiceField(
            label="New player", coerce=int, choices=[("", "Choose a member"), *self.heirs]
        )


class DeleteCampaignForm(forms.Form):
    name = forms.CharField(label="Type the campaign's name to confirm", max_length=200)
    field_order = ["characters", "name"]

    def __init__(self, campaign: Campaign, own: Iterable[Character], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign
        if choices := [(character.pk, character.name) for character in own]:
            self.fields["characters"] = forms.TypedMultipleChoiceField(
                label="Delete these characters of mine too",
                coerce=int,
                choices=choices,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            self.order_fields(self.field_order)

    def clean_name(self) -> str:
        if folded(self.cleaned_data["name"]) != folded(self.campaign.name):
            raise forms.ValidationError(f'This campaign is called "{self.campaign}".')
        return self.campaign.name


class DeleteAccountForm(forms.Form):
    heir = forms.ModelChoiceField(User.objects.none(), label="Who owns this site after you", empty_label="Choose")
    password = forms.CharField(
        label="Your password",
        max_length=1000,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = User.objects.exclude(pk=user.pk).order_by("username")
        heir: Any = self.fields["heir"]
        heir.queryset = others
        if not (user.is_owner and others.exists()):
            del self.fields["heir"]
