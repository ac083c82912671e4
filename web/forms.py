"""How forms are drawn, and how a view reports what an operation refused."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from campaigns.errors import AlreadyDoneError, RefusedError
from rules.core.errors import FieldsError, RulesError
from web import widgets


class Renderer(TemplatesSetting):
    """Draws `{{ form }}` with our own markup."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        draw = widgets.BY_TEMPLATE.get(template_name)
        return draw(context["widget"]) if draw else super().render(template_name, context, request)


def posted(request: HttpRequest, action: str = "") -> QueryDict | None:
    """The data to bind a form to. On a page of several forms, `action` is the value of that form's "do" field."""
    return request.POST if request.method == "POST" and request.POST.get("do", "") == action else None


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Puts a refusal on the form, so that the page comes back with the reasons and with what was typed."""
    try:
        yield
    except AlreadyDoneError:
        raise
    except RefusedError as error:
        for reason in error.reasons:
            form.add_error(None, reason)
    except FieldsError as error:
        for field, message in error.faults.items():
            form.add_error(field if field in form.fields else None, message)
    except RulesError as error:
        form.add_error(None, str(error))


def whole(data: Mapping[str, Any], name: str) -> int:
    """An id or a count that a button or a hidden field carries."""
    text = data.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise RefusedError("That request made no sense. Reload the page and try again.")
    return int(text)


def first_error(form: forms.BaseForm) -> str:
    """For a form that is too small to be drawn again."""
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
