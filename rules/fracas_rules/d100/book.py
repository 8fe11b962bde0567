"""One table's charts and settings, laid out for quick use."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from fracas_rules import kit
from fracas_rules.d100.charts import (
    ANIMAL_SHOCK,
    AUTOFIRE,
    BREAKAGE,
    DAMAGE,
    FATIGUE,
    FATIGUE_LIMIT,
    GRADES,
    LOCATION,
    MODIFIERS,
    OPPOSED,
    PARTS,
    RECOVERY,
    SHOCK,
    SIZES,
    STRIKE,
    SUCCESSES,
    DamageRow,
    EffectRow,
    Grade,
    Word,
)
from fracas_rules.d100.settings import Settings
from fracas_rules.d100.sheet import Sheet
from fracas_rules.d100.state import ANIMAL_LOCATIONS, LOCATIONS, Location, State
from fracas_rules.kit import Band, Chart, Charts, Dice, Mod, Origin, Ref, Scale, at_most, derived, in_words, row_for

PERCENTILE, DAMAGE_DIE = Dice(1, 100), Dice(1, 20)
ANIMAL_PARTS = {
    "upper-arm": "upper-foreleg",
    "elbow": "foreleg-joint",
    "lower-arm": "lower-foreleg",
    "wrist": "fore-ankle",
    "hand": "forefoot",
    "hip": "haunch",
    "thigh": "upper-hind-leg",
    "knee": "hind-knee",
    "shin": "lower-hind-leg",
    "ankle": "hock",
    "foot": "hind-foot",
    "abdomen": "belly",
}


@dataclass(frozen=True, slots=True)
class Spot:
    """A part of the body. Parts that a blow affects alike compare equal."""

    location: Location
    part: str = field(compare=False)
    vital: bool
    throttles: bool

    def __str__(self) -> str:
        return spot_name(self.location, self.part)


@derived
def spot_name(location: str, part: str | None) -> str:
    """As in a sentence: "left knee", "jaw"."""
    side, _, limb = location.rpartition("-")
    return f"{side} {(part or limb).replace('-', ' ')}".strip()


class Verdict(Struct, frozen=True):
    """A cell of the opposed chart."""

    lands: Grade | None
    words: frozenset[Word]
    heading: str
    """Its place in the chart: "Hit against miss"."""
    listed: tuple[Word, ...]
    """The words in the chart's order."""
    origin: Origin
    ref: Ref


_SHOWN_AS: dict[Grade, Literal["critical", "success", "failure", "fumble"]] = {
    "x4": "critical",
    "x2": "critical",
    "hit": "success",
    "glance": "success",
    "miss": "failure",
    "fumble": "fumble",
}


class Anatomy:
    """The two location charts, in the words for a person or for an animal."""

    def __init__(self, charts: Charts, locations: dict[Location, str], words: dict[str, str]) -> None:
        self._words = words
        self.location_scale: Scale[Location] = Scale(
            Band(row.high, location, label, row.origin, LOCATION.ref(row))
            for (location, label), row in zip(locations.items(), charts[LOCATION], strict=True)
        )
        parts = charts.by_id(PARTS)
        self._parts = {location: parts[location.rpartition("-")[2]] for location in locations}
        self._vital = {at: {words.get(part, part) for part in row.vital} for at, row in self._parts.items()}
        self.part_scales = {location: self._part_scale(location) for location in locations}

    def spot(self, location: Location, part: str) -> Spot:
        part = self._words.get(part, part)
        return Spot(location, part, part in self._vital[location], part == "neck")

    def parts_of(self, location: Location) -> tuple[str, ...]:
        """As the chart names them."""
        return self._parts[location].parts

    def _part_scale(self, location: Location) -> Scale[Spot]:
        row = self._parts[location]
        spots = (self.spot(location, part) for part in row.parts)
        return Scale(
            Band(face, spot, in_words(spot.part), row.origin, PARTS.ref(row)) for face, spot in enumerate(spots, 1)
        )


class Book:
    def __init__(self, settings: Settings, charts: Charts) -> None:
        self.settings = settings
        self._glance = Fraction(str(settings.glance_fraction))
        self._strikes = charts[STRIKE]
        self.modifiers = charts.by_id(MODIFIERS)
        self.sizes = charts.by_id(SIZES)
        self.locations = charts.by_id(LOCATION)
        self.damage = charts[DAMAGE]
        self.autofire = charts.by_id(AUTOFIRE)
        self.verdicts = {
            (attack, row.id): _verdict(attack, row.id, getattr(row, attack), row.origin)
            for row in charts[OPPOSED]
            for attack in GRADES
        }
        self.anatomies = {
            "person": Anatomy(charts, LOCATIONS, {}),
            "animal": Anatomy(charts, ANIMAL_LOCATIONS, ANIMAL_PARTS),
        }
        self.shock_scale = _shock_scale(charts, SHOCK)
        self.animal_shock_scale = _shock_scale(charts, ANIMAL_SHOCK)
        self.fatigue = charts.by_id(FATIGUE)
        (self.fatigue_limit,) = charts[FATIGUE_LIMIT]
        self.breakage = charts.by_id(BREAKAGE)
        self.recovery = charts.by_id(RECOVERY)

    def modifier(self, row_id: str, label: str, times: int = 1) -> Mod:
        row = self.modifiers[row_id]
        return Mod(label, row.modifier * times, row.origin)

    @derived
    def succeeds(self, chance: int) -> Scale[bool]:
        """For a roll that only succeeds or fails. As on the strike chart, 01 succeeds and a fumble fails."""
        highest = min(max(chance, 1), row_for(self._strikes, chance).fumble - 1)
        needs = f"{highest} or less"
        if chance != highest:
            limit = "1 always succeeds" if chance < 1 else f"anything over {highest} fails"
            needs += f" (the chance is {chance}, but {limit})"
        return Scale(at_most(highest).bands, needs)

    @derived
    def opposed(self, chance: int) -> Scale[Grade]:
        return self._strike_scale(chance, opposed=True)

    @derived
    def uncited(self, chance: int) -> Scale[Grade]:
        """For a chance that holds another fighter's Agility, which the row would give away."""
        return self._strike_scale(chance, cite=False)

    @derived
    def unopposed(self, chance: int) -> Scale[Grade]:
        return self._strike_scale(chance)

    def _strike_scale(self, chance: int, *, opposed: bool = False, cite: bool = True) -> Scale[Grade]:
        row = row_for(self._strikes, chance)
        hit = min(max(chance, 1), row.fumble - 1)
        clean = min(hit, int(chance * self._glance)) if opposed else hit
        limits: tuple[tuple[int | None, Grade], ...] = (
            (row.x4, "x4"),
            (row.x2, "x2"),
            (clean, "hit"),
            (hit, "glance"),
            (row.fumble - 1, "miss"),
            (None, "fumble"),
        )
        origin, ref = (row.origin, STRIKE.ref(row)) if cite else (None, None)
        bands = (
            Band(upto, grade, GRADES[grade], "house" if grade == "glance" else origin, ref, _SHOWN_AS[grade])
            for upto, grade in limits
        )
        needs = f"{max(hit, row.x2)} or less"
        if chance > hit:
            needs += f" (the chance is {chance}, but {row.fumble}{' or more' * (row.fumble < 100)} is a fumble)"
        elif chance < 1:
            needs += f" (the chance is {chance}, but 1 always hits)"
        return Scale(bands, needs)

    @derived
    def damage_scale(self, rating: int, after_halving: int | None = None) -> Scale[DamageRow]:
        """How to read the bare die. Only a glance has `after_halving`: what is added once the sum has been halved."""

        def highest_face(result: int) -> int:
            return result - rating if after_halving is None else 2 * (result - after_halving) + 1 - rating

        bands = [
            Band(
                None if row.high is None else highest_face(row.high), row, in_words(row.id), row.origin, DAMAGE.ref(row)
            )
            for row in self.damage
        ]
        return Scale(bands, _faces_needed(bands), adds=True, after_halving=after_halving)


def _shock_scale(charts: Charts, chart: Chart[EffectRow]) -> Scale[EffectRow]:
    return Scale(Band(row.high, row, in_words(row.id), row.origin, chart.ref(row)) for row in charts[chart])


def _faces_needed(bands: list[Band[DamageRow]]) -> str | None:
    """The lowest face of the die for each harm that it can do: "7 to stun, 12 to injure"."""
    needs, lowest = [], 1
    for band in bands:
        highest = min(DAMAGE_DIE.sides, DAMAGE_DIE.sides if band.upto is None else band.upto)
        if highest >= lowest:
            if band.value.id != "none":
                needs.append(f"{lowest} to {band.value.id}")
            lowest = highest + 1
    return ", ".join(needs) or None


def spelt(word: str) -> str:
    """A grade or a word of the opposed chart, as in a sentence."""
    return in_words(word).lower().replace("x", "×")


def _verdict(attack: Grade, defence: str, words: tuple[Word, ...], origin: Origin) -> Verdict:
    lands = next((grade for grade in SUCCESSES if grade in words), None)
    heading = f"{GRADES[attack]} against {spelt(defence)}"
    return Verdict(lands, frozenset(words), heading, words, origin, Ref(OPPOSED.id, defence))


Fight = kit.Fight[Sheet, State, Book]
