"""Invented rosters, laid out as BattleScribe and Warbander save them."""

from xml.sax.saxutils import escape, quoteattr


def _element(tag, *content, **attributes):
    written = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{tag}{written}>{''.join(content)}</{tag}>\n"


def profile(name, kind, **characteristics):
    cells = [
        _element("characteristic", escape(text), name=key.replace("_", " ")) for key, text in characteristics.items()
    ]
    return _element("profile", _element("characteristics", *cells), name=name, typeName=kind)


def selection(name, *profiles, cost=0, beneath=(), categories=(), **attributes):
    parts = (
        _element("profiles", *profiles),
        _element("selections", *beneath),
        _element("costs", _element("cost", name="Points", value=float(cost))),
        _element("categories", *(_element("category", name=each) for each in categories)),
    )
    return _element("selection", *parts, name=name, **{"number": 1, **attributes})


def roster(system, faction, *selections, total=0, limit=-1):
    parts = (
        _element("costs", _element("cost", value=total)),
        _element("costLimits", _element("costLimit", value=limit)),
        _element("forces", _element("force", _element("selections", *selections), catalogueName=faction)),
    )
    namespace = "http://www.battlescribe.net/schema/rosterSchema"
    root = _element("roster", *parts, name="Lantern", gameSystemName=system, xmlns=namespace)
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{root}'


def halo_weapon(name, reach, ap="-", keywords="-"):
    return profile(name, "Weapons", Range=reach, AP=ap, Keywords=keywords)


def warden(keywords="-", **others):
    stats = {"SP": "1-3", "RA": "4+", "FI": "-", "SV": "5+", "AR": "1", "HP": "4"}
    return selection("Warden (Carbine)", profile("Warden ", "Model Profile", **stats, Keywords=keywords), **others)


def soldier(name, move, initiative, health, armor, **others):
    stats = {"Movement": move, "Initiative": initiative, "Health": health, "Armor": armor}
    return selection(name, profile(name, "Characteristic", **stats), type="upgrade", **others)


def gun(name, reach, attacks, damage, rules="-", cost=0, kind="Weapon", **others):
    figures = {"Range": reach, "Attack_Roll_Per_Target": attacks, "Damage_Bonus": damage, "Special_Rules": rules}
    return selection(name, profile(name, kind, **figures), cost=cost, **others)


_KIT = (
    selection("Pistol (Default)", halo_weapon("Pistol", "R5", "1", "Optics, Lethal (2), Two-use.")),
    selection("Maul", halo_weapon("Maul (Close Combat)", "CC"), halo_weapon("Maul (Ranged)", "R1", "2"), cost=3),
    selection(
        "Cinder",
        profile("Cinder (Item)", "Items", Description="It burns."),
        halo_weapon("Cinder (Weapon)", "R3", "1", "Frag (3), Grenade"),
        cost=8,
        number=2,
    ),
    selection("Spare Cell", profile("Spare Cell", "Items", Description="It hums."), cost=4),
)
FIRETEAM = roster(
    "Halo: Flashpoint",
    "UNSC",
    selection("Close Ranks", profile("Close Ranks", "Special Order", Details="Huddle."), cost=5),
    warden("Energy Shield (2), Scout", cost=37, beneath=_KIT, customName="Sgt. Ibère"),
    *[warden(cost=30)] * 2,
    total=117,
    limit=150,
)
WARBAND = roster(
    "StarBreach",
    "Legion Of Mankind",
    soldier(
        "Sergeant",
        *("5", "5", "10", "5"),
        categories=["Alpha"],
        beneath=(
            gun("Power Saber", "melee", "na", "+4", "+2 in close combat", cost=3),
            gun("Frag grenade", "12", "2", "+7", kind="Grenade"),
            selection("Jetpack", profile("Jetpack", "Relic", Special_Rules="It flies."), cost=2),
            selection("Deadeye (1)", profile("Deadeye (1)", "Ability", Ability="It aims."), cost=3),
        ),
    ),
    soldier("Private", "5", "3*", "8", "*", cost=24, number=3, beneath=[gun("Bolt Rifle", "24", "1", "+3", number=3)]),
    soldier(
        "Beekeeper",
        *("4", "2", "6", "0"),
        cost=7,
        categories=["Specialist", "Psychic"],
        beneath=(
            gun("Hive", "18", "2", "0", "AOE; Unwieldy, stings twice", cost=1),
            selection("Mend", profile("Mend", "Psychic Ability", School_Order="It heals.")),
        ),
    ),
    total=40,
    limit=120,
)


def _item(name, kind, cost, faction="Legion of Mankind"):
    return {"name": name, "source_faction": faction, "kind": kind, "cost": cost, "listed_cost": cost, "rules": ""}


WARBANDER = {
    "format": "starbreach-roster-v0.13",
    "team_name": "Third Company",
    "faction": "Legion of Mankind",
    "uc_limit": 120,
    "path_mode": None,
    "roster": [
        {
            "customName": "Père Dubois",
            "notes": "",
            "baseSize": 25,
            "base": {"name": "Chaplain", "role": "specialist", "tags": ["Psychic", "Unique"], "cost": 12}
            | {"movement": "5", "initiative": 4, "health": "8", "armor": 2},
            "selections": {
                "primary": _item("Power Saber", "weapon", 1, "The Path"),
                "secondary": _item("Custard Gun", "weapon", 2),
                "melee": None,
                "grenades": [_item("Frag Grenade", "grenade", 0)],
                "relics": [_item("Service Medal", "relic", 3)],
                "alpha_skills": ["Tough Skin"],
                "psychic": {"school": "Time", "abilities": [1, 3]},
            },
        },
        {
            "customName": "",
            "base": {"name": "Medic", "cost": 10, "movement": 5, "initiative": 3, "health": 8, "armor": 2},
            "equipment": [_item("Bolt Rifle", "weapon", 0)],
        },
    ],
}
