"""One table's charts and settings, laid out for quick use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from fracas_rules import kit
from fracas_rules.d100 import charts
from fracas_rules.d100.charts import GRADES, SUCCESSES, D100Charts, DamageRow, Grade, OpposedRow, PartsRow, Word
from fracas_rules.d100.settings import Settings
from fracas_rules.d100.sheet import Sheet
from fracas_rules.d100.state import LOCATIONS, Fighter, Location, State
from fracas_rules.kit import Band, Dice, Mod, Scale, as_scale, derived, in_words, row_for

PERCENTILE, DAMAGE_DIE = Dice(1, 100), Dice(1, 20)
ANIMAL_PARTS = {
    "upper-arm": "upper-foreleg", "elbow": "foreleg-joint", "lower-arm": "lower-foreleg", "wrist": "fore-ankle",
    "hand": "forefoot", "hip": "haunch", "thigh": "upper-hind-leg", "knee": "hind-knee", "shin": "lower-hind-leg",
    "ankle": "hock", "foot": "hind-foot", "abdomen": "belly",
}  # fmt: skip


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


class Verdict:
    """A cell of the opposed chart."""

    def __init__(self, attack: Grade, defence: OpposedRow) -> None:
        self.words: tuple[Word, ...] = getattr(defence, attack)
        self.lands = next((grade for grade in SUCCESSES if grade in self.words), None)
        self.heading = f"{GRADES[attack]} against {spelt(defence.id)}"
        self.origin, self.ref = defence.origin, defence.ref


class Anatomy:
    """The two location charts, in the words for a person or for an animal."""

    def __init__(self, book: D100Charts, limbs: Mapping[str, str], words: Mapping[str, str]) -> None:
        self._words, self.location_scale = words, as_scale(tuple(book.locations.values()), limbs)
        self.rows = {location: book.parts[location.rpartition("-")[2]] for location in LOCATIONS}
        self._vital = {at: {words.get(part, part) for part in row.vital} for at, row in self.rows.items()}
        self.part_scales = {location: self._part_scale(location, row) for location, row in self.rows.items()}

    def spot(self, location: Location, part: str) -> Spot:
        part = self._words.get(part, part)
        return Spot(location, part, part in self._vital[location], part == "neck")

    def _part_scale(self, location: Location, row: PartsRow) -> Scale[Spot]:
        spots = enumerate((self.spot(location, part) for part in row.parts), 1)
        return Scale(Band(face, spot, in_words(spot.part), row.origin, row.ref) for face, spot in spots)


class Book(D100Charts):
    settings: Settings

    def __init__(self, settings: Settings, charts: kit.Charts) -> None:
        super().__init__(settings, charts)
        self.verdicts = {(attack, row.id): Verdict(attack, row) for row in self.opposed_rows for attack in GRADES}
        self.anatomies = {"person": Anatomy(self, {}, {}), "animal": Anatomy(self, kit.ANIMAL_LIMBS, ANIMAL_PARTS)}
        self.shock_scale, self.animal_shock_scale = as_scale(self.shock), as_scale(self.animal_shock)

    def modifier(self, row_id: str, label: str, times: int = 1) -> Mod:
        row = self.modifiers[row_id]
        return Mod(label, row.modifier * times, row.origin)

    @derived
    def succeeds(self, chance: int) -> Scale[bool]:
        """For a roll that only succeeds or fails. As on the strike chart, 01 succeeds and a fumble fails."""
        highest = min(max(chance, 1), row_for(self.strikes, chance).fumble - 1)
        limit = "1 always succeeds" if chance < 1 else f"anything over {highest} fails"
        caveat = "" if chance == highest else f" (the chance is {chance}, but {limit})"
        return Scale(kit.at_most(highest).bands, f"{highest} or less{caveat}")

    @derived
    def strike_scale(self, opposed: bool, cited: bool, chance: int) -> Scale[Grade]:
        """Only an opposed roll can glance. The row is not cited if it would give away another fighter's Agility."""
        row = row_for(self.strikes, chance)
        hit = min(max(chance, 1), row.fumble - 1)
        clean = min(hit, int(chance * Fraction(str(self.settings.glance_fraction)))) if opposed else hit
        origin, ref = (row.origin, row.ref) if cited else (None, None)
        bands: tuple[Band[Grade], ...] = (
            Band(row.x4, "x4", "×4", origin, ref, "critical"),
            Band(row.x2, "x2", "×2", origin, ref, "critical"),
            Band(clean, "hit", "Hit", origin, ref, "success"),
            Band(hit, "glance", "Glance", "house", ref, "success"),
            Band(row.fumble - 1, "miss", "Miss", origin, ref, "failure"),
            Band(None, "fumble", "Fumble", origin, ref, "fumble"),
        )
        limit = "1 always hits" if chance < 1 else f"{row.fumble}{' or more' * (row.fumble < 100)} is a fumble"
        caveat = "" if chance == hit else f" (the chance is {chance}, but {limit})"
        return Scale(bands, f"{max(hit, row.x2)} or less{caveat}")

    @derived
    def damage_scale(self, rating: int, after_halving: int | None = None) -> Scale[DamageRow]:
        """How to read the bare die. Only a glance has `after_halving`: what is added once the sum has been halved."""

        def highest_face(row: DamageRow) -> int | None:
            if row.high is None:
                return None
            return row.high - rating if after_halving is None else 2 * (row.high - after_halving) + 1 - rating

        bands = [Band(highest_face(row), row, in_words(row.id), row.origin, row.ref) for row in self.damage]
        return Scale(bands, _faces_needed(bands), adds=True, after_halving=after_halving)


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


Fight = kit.Fight[Sheet, State, Book]


def roll_amount(fight: Fight, who: Fighter, label: str, row: charts.EffectRow | charts.AutofireRow) -> int:
    """The rounds, points or hits that a row gives: at least 1, whatever dice a house rule has."""
    rolled = kit.dice(row.amount if isinstance(row, charts.EffectRow) else row.hits)
    return max(1, fight.amount(who, label, rolled, row.origin, row.ref))
