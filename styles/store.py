"""Catalogue to rows and back, in a number of queries that does not grow with the list."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from django.apps import apps
from django.db import models, transaction

from campaigns import bulk
from campaigns.models import Campaign
from campaigns.prepared import Prepared
from rules.core.catalogue import Catalogue, Entry, Part, reference_fields
from styles.models.base import EntryRow, Link, Listing, Tag

SHARED = Entry.__struct_fields__


@dataclass(frozen=True)
class ModelMapping:
    """How one struct, or one tuple of scalars, lies in one model."""

    model: Any
    struct: type[Part] | None
    columns: tuple[str, ...]
    references: frozenset[str]
    tuples: tuple[tuple[str, "ModelMapping"], ...] = ()
    role: str = ""  # Set where the model is Link or Tag, which many tuples share.


def _mapping(model: Any, struct: type[Part], skip: Collection[str] = ()) -> ModelMapping:
    hints = get_type_hints(struct)
    owned = {relation.related_name: relation.related_model for relation in model._meta.related_objects}
    declared = {field.name for field in model._meta.concrete_fields}
    columns, tuples = [], []
    for name in (name for name in struct.__struct_fields__ if name not in skip):
        if get_origin(hints[name]) is not tuple or name in declared:
            columns.append(name)
            continue
        element = get_args(hints[name])[0]
        pointing = frozenset(["value"] if name in reference_fields(struct) else [])
        if isinstance(element, type) and issubclass(element, Part):
            tuples.append((name, _mapping(owned[name], element)))
        elif name in owned:
            tuples.append((name, ModelMapping(owned[name], None, ("value",), pointing)))
        else:
            tuples.append((name, ModelMapping(Link if pointing else Tag, None, ("value",), pointing, role=name)))
    return ModelMapping(model, struct, tuple(columns), reference_fields(struct) & set(columns), tuple(tuples))


def _models_of(entry_type: type[Entry]) -> list[Any]:
    return [model for model in apps.get_models() if issubclass(model, EntryRow) and model.entry_type is entry_type]


def unstored_fields(entry_type: type[Entry]) -> Iterator[str]:
    """A sentence for each field of a kind of entry, or of its parts, that has nowhere to be stored."""
    if not (found := _models_of(entry_type)):
        yield f"{entry_type.__name__} has no model."
        return
    try:
        waiting = [_mapping(found[0], entry_type, skip=SHARED)]
    except KeyError as missing:
        yield f"{entry_type.__name__} has no table for the parts in {missing}."
        return
    while waiting:
        mapping = waiting.pop()
        declared = {field.name for field in mapping.model._meta.concrete_fields}
        for name in (name for name in mapping.columns if name not in declared):
            yield f"{(mapping.struct or entry_type).__name__}.{name} has no column in {mapping.model.__name__}."
        waiting += [child for _, child in mapping.tuples]


@cache
def _entry_mapping(entry_type: type[Entry]) -> ModelMapping:
    (model,) = _models_of(entry_type)
    return _mapping(model, entry_type, skip=SHARED)


@Prepared
def _listings(campaign_id: int) -> models.QuerySet[Any, Any]:
    return Listing.objects.filter(campaign=campaign_id).order_by("id").values_list("id", *SHARED)


@cache
def _rows_of(mapping: ModelMapping, path: str) -> Prepared:
    def rows(campaign_id: int) -> Any:
        top = issubclass(mapping.model, EntryRow)
        found = mapping.model.objects.filter(**{path: campaign_id}, **({"role": mapping.role} if mapping.role else {}))
        return found.order_by("pk" if top else "position").values_list("pk", "pk" if top else "owner", *mapping.columns)

    return Prepared(rows)


def load_catalogue(campaign: Campaign) -> Catalogue:
    listings = {pk: dict(zip(SHARED, values, strict=True)) for pk, *values in _listings(campaign.pk)}
    keys = {pk: row["key"] for pk, row in listings.items()}
    entries = {}
    for kind in campaign.rules.kinds:
        for pk, _, values in _read(_entry_mapping(kind.type), "listing__campaign", campaign, keys):
            if pk in listings:
                entries[pk] = kind.type(**listings[pk], **values)
    return Catalogue(entries[pk] for pk in listings if pk in entries)


def _read(
    mapping: ModelMapping, path: str, campaign: Campaign, keys: dict[int, str]
) -> list[tuple[int, int, dict[str, Any]]]:
    """Each row's id, its owner's id and its struct's fields."""
    rows = _rows_of(mapping, path)(campaign.pk)
    found = [(pk, owner, dict(zip(mapping.columns, values, strict=True))) for pk, owner, *values in rows]
    for name in mapping.references:
        for _, _, values in found:
            values[name] = keys.get(values[name], "")
    for name, child in mapping.tuples:
        elements = defaultdict(list)
        for _, owner, values in _read(child, "owner__campaign" if child.role else f"owner__{path}", campaign, keys):
            elements[owner].append(child.struct(**values) if child.struct else values["value"])
        for pk, _, values in found:
            values[name] = tuple(elements[pk])
    return found


@transaction.atomic
def save_entries(campaign: Campaign, entries: Iterable[Entry], remove: Collection[str] = ()) -> None:
    """Adds or replaces entries by key, and deletes those in `remove`. The caller holds the campaign's lock."""
    entries = list(entries)
    ids = dict(campaign.listings.values_list("key", "id"))
    old, new = [each for each in entries if each.key in ids], [each for each in entries if each.key not in ids]
    stale = [ids[key] for key in (*(entry.key for entry in old), *remove) if key in ids]
    if stale:
        for kind in campaign.rules.kinds:
            _entry_mapping(kind.type).model.objects.filter(pk__in=stale).delete()
        Link.objects.filter(owner__in=stale).delete()
        Tag.objects.filter(owner__in=stale).delete()
    listings = [Listing(id=ids[entry.key], **_listing(campaign, entry)) for entry in old]
    Listing.objects.bulk_create(listings, update_conflicts=True, unique_fields=["id"], update_fields=SHARED)
    added = bulk.insert(Listing, (_listing(campaign, entry) for entry in new))
    ids.update(zip((entry.key for entry in new), added, strict=True))
    for entry_type in dict.fromkeys(map(type, entries)):
        placed = [({"listing_id": ids[entry.key]}, entry) for entry in entries if type(entry) is entry_type]
        _write(_entry_mapping(entry_type), placed, ids)
    if remove:
        campaign.listings.filter(key__in=remove).delete()
    campaign.revision = uuid.uuid4()
    campaign.save(update_fields=["revision"])


def _listing(campaign: Campaign, entry: Entry) -> dict[str, Any]:
    return {"campaign_id": campaign.pk, **{name: getattr(entry, name) for name in SHARED}}


def _write(mapping: ModelMapping, placed: Sequence[tuple[dict[str, Any], Any]], ids: dict[str, int]) -> None:
    def row(place: dict[str, Any], value: Any) -> dict[str, Any]:
        cells = {**place, "role": mapping.role} if mapping.role else dict(place)
        for name in mapping.columns:
            cells[name] = getattr(value, name) if mapping.struct else value
        for name in mapping.references:
            cells[f"{name}_id"] = ids[key] if (key := cells.pop(name)) else None
        return cells

    if not placed:
        return
    owners = bulk.insert(mapping.model, (row(place, value) for place, value in placed))
    for name, child in mapping.tuples:
        elements = [
            ({"owner_id": owner, "position": position}, element)
            for owner, (_, value) in zip(owners, placed, strict=True)
            for position, element in enumerate(getattr(value, name))
        ]
        _write(child, elements, ids)
