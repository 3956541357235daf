"""Flattens OpenAlex's works from JSON to the columns of its CSV."""

from collections.abc import Iterator, Mapping
from typing import Any

_NESTING = 3  # as deep as primary_location.source.display_name


def works_in(value: Any) -> list[dict[str, Any]]:
    """Return the works in a page of the API or in a list of pages or works, or else []."""
    works: list[Any] = []
    for each in value if isinstance(value, list) else [value]:
        is_page = isinstance(each, dict) and isinstance(each.get("results"), list)
        works += each["results"] if is_page else [each]
    if not works or not all(isinstance(work, dict) for work in works):
        return []
    is_work = "referenced_works" in works[0] or "openalex.org/W" in str(works[0].get("id"))
    return [_flat(work) for work in works] if is_work else []


def _flat(work: Mapping[str, Any]) -> dict[str, Any]:
    flat = {key: value for key, value in work.items() if not isinstance(value, dict | list)}
    flat["referenced_works"] = work.get("referenced_works") or ""
    index = work.get("abstract_inverted_index")
    if isinstance(index, dict):
        flat["abstract"] = _abstract(index)
    return flat | dict(_display_names(work, ()))


def _abstract(index: Mapping[str, Any]) -> str:
    """Return the abstract's text from OpenAlex's index of each word's positions."""
    lists = {word: places for word, places in index.items() if isinstance(places, list)}
    words = sorted((str(n).zfill(9), word) for word in lists for n in lists[word])
    return " ".join(word for _, word in words)


def _display_names(record: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """Yield the path and value of each nested display_name.

    Of a list, such as the topics, only the first item counts, since it has the best score.
    """
    if path and "display_name" in record:
        yield ".".join([*path, "display_name"]), record["display_name"]
    for key, value in record.items():
        value = value[0] if isinstance(value, list) and value else value
        is_index = key == "abstract_inverted_index"
        if isinstance(value, dict) and len(path) + 1 < _NESTING and not is_index:
            yield from _display_names(value, (*path, key))
