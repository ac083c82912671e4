import pytest
from django import forms
from django.forms.renderers import DjangoTemplates

from web.forms import Renderer

ODD = "<b>\"Fist\" & 'Palm'</b>"
CHOICES = [("", "None"), (ODD, ODD), (7, 1000), (ODD, [("a", "A"), ("b", ODD)])]
WIDGETS = [
    forms.TextInput({"placeholder": ODD, "required": True, "disabled": False, "maxlength": 20000}),
    forms.NumberInput({"min": 0}),
    forms.HiddenInput(),
    forms.CheckboxInput(),
    forms.Textarea(),
    forms.Select(choices=CHOICES),
    forms.SelectMultiple(choices=CHOICES),
]


@pytest.mark.parametrize("widget", WIDGETS, ids=lambda widget: type(widget).__name__)
def test_a_widget_is_drawn_letter_for_letter_as_django_draws_it(widget):
    for value in (None, "", ODD, "\nb", "b", 0, 7, True):
        ours, theirs = (widget.render(ODD, value, {"id": "x"}, renderer()) for renderer in (Renderer, DjangoTemplates))
        assert ours == theirs
        assert "<b>" not in ours
