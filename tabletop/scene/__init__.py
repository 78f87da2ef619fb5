"""What is on a table or in a roster, as frozen values, and edits of them. Knows no game, and opens no file."""

from ..errors import SceneError, of_type, reading
from .board import Board, Cube, Zone, cube_name
from .game import GameState, LogEntry, Option
from .marker import Marker
from .model import Model, Weapon
from .roster import Faction, Member, Roster
from .scene import Scene, Thing
from .schema import HouseRule, Schema, Setting
from .terrain import Piece, Terrain
