"""What one viewer knows of a table. Every field is always present; what a viewer may not know is null or empty."""

from fracas_schema.views.base import Shape
from fracas_schema.views.board import DrawingView, FogView, GroundView, ItemView, SceneView, WallView, ZoneView
from fracas_schema.views.cards import BlastView, BlowView, CardView, ModView, MoveView, RulingView, StepView, TrialView
from fracas_schema.views.combat import (
    AttacksView,
    ChoiceView,
    CombatView,
    Offer,
    PlaceView,
    PromptView,
    UnseenPlaceView,
    Waiting,
)
from fracas_schema.views.gm import BookmarkView, ClaimView, DraftView, FighterListing, GmView, SceneListing
from fracas_schema.views.table import DisplayView, ProposalView, RequestView, SeatView, SheetChange, TableView, View
from fracas_schema.views.tokens import OrdersView, PowerView, PropView, SheetView, TokenView, WeaponView
