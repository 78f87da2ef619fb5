"""A roster's [campaign] and a model's `career`, to and from their values."""

from dataclasses import asdict
from typing import Any

from ...scene import Schema
from ...scene import parsers as read
from ...scene.parsers import Entry, given
from ...scene.roster import Campaign, Career
from ...scene.schema import read_stats

_COUNTS = dict.fromkeys(("experience", "missions", "seed", "dice_thrown"), read.count)
_MOST_LINES = 2000


def read_campaign(table: object) -> Campaign:
    entry = Entry(table, ("reputation", *_COUNTS, "news"))
    news = entry.optional("news", read.list_of(read.text, _MOST_LINES), ())
    return Campaign(entry.required("reputation", read.whole), **entry.parsed(_COUNTS), news=news)


def campaign_table(campaign: Campaign) -> dict[str, Any]:
    return asdict(campaign) | {"news": list(campaign.news[-_MOST_LINES:])}


def read_career(table: object, schema: Schema) -> Career:
    entry = Entry(table, ("level", "stats", "abilities", "prisoner"))
    return Career(
        entry.required("level", read.count),
        entry.optional("stats", lambda stats: read_stats(stats, schema), {}),
        entry.optional("abilities", read.list_of(read.word), ()),
        entry.optional("prisoner", read.flag, False),
    )


def career_table(career: Career) -> dict[str, Any]:
    optional = {"stats": dict(career.stats), "abilities": career.abilities, "prisoner": career.is_prisoner}
    return {"level": career.level} | given(optional)
