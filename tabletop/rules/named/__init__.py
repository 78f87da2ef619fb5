"""Named rules at work: which of them a model has, and what they add, grant and cancel."""

from .bearing import Bearing
from .named_rules import Facts, NamedRules
from .parties import OnTable, Party
