"""The one function that decides what anyone may know of a table."""

from msgspec import Struct
from msgspec.structs import replace

from fracas_schema.documents import Bookmark, Claim, Draft, Request, Scene, Seat
from fracas_schema.views import (
    BookmarkView,
    CardView,
    ClaimView,
    DraftView,
    GmView,
    RequestView,
    SceneListing,
    SeatView,
    TableView,
    View,
)
from fracas_server.table.commands.bouts import unsettled_bout
from fracas_server.table.keeping import kept, kept_briefly
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, looking, spoken
from fracas_server.table.visibility.cards import card_views
from fracas_server.table.visibility.walls import wall_views
from fracas_server.views import roster
from fracas_server.views.board import fog_view, scene_view, zone_views
from fracas_server.views.combat import offers_view, prompt_view, waiting_view
from fracas_server.views.display import display_view
from fracas_server.views.drawings import drawing_views
from fracas_server.views.litter import ground_views, item_views
from fracas_server.views.looks import floor_views
from fracas_server.views.proposals import proposal_views
from fracas_server.views.tokens import token_views
from fracas_server.views.turn_order import combat_view


def on_hold(state: TableState, audience: Audience) -> bool:
    """Whether the audience is cut to the holding screen."""
    return audience.on_air and state.controls.holding


@kept_briefly
def view(state: TableState, audience: Audience) -> View:
    """The view without its log, which is read from the store a page at a time."""
    setting = _setting(state, audience).view
    if setting.table.holding:
        return setting
    prompt, here = prompt_view(state, audience), looking(state, audience)
    waiting = waiting_view(state, audience)
    return replace(
        setting,
        tokens=token_views(here, audience),
        grounds=ground_views(here, audience),
        items=item_views(here, audience),
        combat=combat_view(here, audience),
        waiting=waiting if here.shown or waiting is None else replace(waiting, token=None),
        prompt=prompt if here.shown else None,
        offers=offers_view(state, audience, prompt),
        gm=setting.gm and _gm_in_play(setting.gm, state, here, audience),
    )


def whole_view(seen: View, log: tuple[CardView, ...]) -> View:
    """As a newcomer is sent it. Its bytes tell nothing of the order in which the walls were found."""
    return replace(seen, log=log, walls=dict(sorted(seen.walls.items())))


class _Setting(Struct, eq=False):
    """A view without the parts that a blow changes. Two are not worth comparing."""

    view: View


@kept
def _setting(state: TableState, audience: Audience) -> _Setting:
    controls, ruleset, held = state.controls, state.rules.ruleset, on_hold(state, audience)
    table = TableView(
        name=controls.name,
        rules=ruleset.id,
        rules_name=ruleset.name,
        fingerprint="" if held else state.rules.fingerprint,
        paused=controls.paused and not held,
        holding=held,
        physical_dice=controls.physical_dice and not held,
        forecast=controls.forecast and not held,
        approve_changes=controls.approve_changes and not held,
        prompt_seconds=None if held else controls.prompt_seconds,
        delay=0 if audience.display else controls.delay,
    )
    blank = View(
        table=table,
        scene=None,
        tokens={},
        walls={},
        zones={},
        floors={},
        grounds=(),
        items=(),
        drawings={},
        fog=None,
        combat=None,
        waiting=None,
        prompt=None,
        offers=(),
        seats={},
        requests={},
        proposals={},
        gm=None,
        display=None,
        log=(),
    )
    if held:
        return _Setting(blank)
    here = looking(state, audience)
    return _Setting(
        replace(
            blank,
            scene=scene_view(here),
            walls=wall_views(here, audience),
            zones=zone_views(here, audience),
            floors=floor_views(here, audience),
            drawings=drawing_views(here, audience),
            fog=fog_view(here, audience),
            seats=_seat_views(state),
            requests={
                request.id: RequestView(
                    seat=request.seat,
                    at=request.at,
                    text=request.text,
                    roll=request.roll,
                    note=request.note,
                    private=request.private,
                )
                for _, request in sorted(state.all(Request).items())
                if audience.is_gm or request.seat == audience.seat
            },
            proposals=proposal_views(state, audience),
            gm=_gm_view(state) if audience.is_gm else None,
            display=display_view(state, audience),
        )
    )


def _gm_in_play(gm: GmView, state: TableState, here: TableState, audience: Audience) -> GmView:
    history, draft = state.history, state.draft
    return replace(
        gm,
        undo="The draft" if draft else history.label if history.top else None,
        redo=history.redo_label if history.redo else None,
        draft=_draft_view(state, audience, draft) if draft else None,
        roster=roster.listings(here),
    )


@kept
def _gm_view(state: TableState) -> GmView:
    controls = state.controls
    return GmView(
        review=controls.review,
        open_rolls=controls.open_rolls,
        spectators_see=controls.spectators_see,
        holding=controls.holding,
        npc_defence=controls.npc_defence,
        side_colours=controls.side_colours,
        hints=controls.hints,
        undo=None,
        redo=None,
        draft=None,
        scenes=_scene_listings(state),
        roster={},
        bout_ended=unsettled_bout(state) is not None,
        claims={
            claim.seat: ClaimView(name=state.all(Seat)[claim.seat].name, code=claim.code, until=claim.until)
            for _, claim in sorted(state.all(Claim).items())
            if not claim.admitted
        },
        bookmarks=_bookmark_views(state),
    )


@kept
def _seat_views(state: TableState) -> dict[str, SeatView]:
    return {seat.id: SeatView(name=seat.name, role=seat.role) for _, seat in sorted(state.all(Seat).items())}


@kept
def _scene_listings(state: TableState) -> dict[str, SceneListing]:
    return {
        scene.id: SceneListing(
            name=scene.name,
            picture=scene.picture.id if scene.picture else None,
            grid=scene.grid.kind,
            shown=scene.id == state.scene.id,
        )
        for scene in state.all(Scene).values()
    }


@kept
def _bookmark_views(state: TableState) -> dict[str, BookmarkView]:
    return {mark.id: BookmarkView(name=mark.name, at=mark.at) for mark in state.all(Bookmark).values()}


def _draft_view(state: TableState, audience: Audience, draft: Draft) -> DraftView:
    return DraftView(
        id=draft.ticket,
        cards=card_views(draft.cards, audience),
        next=spoken(state, audience, draft.question.text) if draft.question else None,
        amends=draft.replaces is not None,
        undoes=draft.undoes,
        vetoes=draft.veto is not None,
        keep=draft.keep,
        cannot_keep=draft.cannot_keep or None,
        outcomes=draft.outcomes,
    )
