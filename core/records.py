"""`@record`: a frozen dataclass that is quick to define.

`@dataclass(frozen=True)` compiles six methods for each class, which for all of ours is a sixth of
the time that a small file takes. Records share theirs. `replace` and `fields` work on them.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, Generic, TypeVar, cast, dataclass_transform, overload

Kind = TypeVar("Kind", bound=type)
Value = TypeVar("Value")


@overload
def record(cls: Kind, /) -> Kind: ...
@overload
def record(*, eq: bool = True, kw_only: bool = False) -> Callable[[Kind], Kind]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: Any = None, /, *, eq: bool = True, kw_only: bool = False) -> Any:
    """With `eq=False` a record equals only itself, as one that holds arrays must."""
    if cls is None:
        return lambda cls: record(cls, eq=eq, kw_only=kw_only)  # type: ignore[call-overload]
    _give_fields(cls, kw_only)
    cls.__setattr__ = cls.__delattr__ = _refuse
    if eq:
        cls.__eq__, cls.__hash__ = _comparisons(cls)
    return cls


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def changeable(cls: Kind, /) -> Kind:
    """A record whose fields can be set. It equals only itself."""
    _give_fields(cls, kw_only=False)
    return cls


class on_first_use(Generic[Value]):
    """A `cached_property` for work that may wait on the pool.

    Python 3.11's has one lock for all objects of a class. A thread that held it would wait for
    ever on a pool whose workers were waiting for the same property of other objects.
    """

    def __init__(self, work: Callable[[Any], Value]) -> None:
        self._work = work

    def __get__(self, owner: object, kind: type | None = None) -> Value:
        if owner is None:  # asked of the class
            return cast(Value, self)
        value: Value = vars(owner).setdefault(self._work.__name__, self._work(owner))
        return value


def _give_fields(cls: Any, kw_only: bool) -> None:
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would work one out, slowly
    dataclass(cls, init=False, repr=False, eq=False, kw_only=kw_only)
    cls.__init__, cls.__repr__ = _initialiser(cls), _shown


def _initialiser(cls: Any) -> Callable[..., None]:
    own = fields(cls)
    in_order = [each.name for each in own if each.init and not each.kw_only]
    names = {each.name for each in own}
    defaults = {each.name: each.default for each in own if each.default is not MISSING}
    makers = [(e.name, e.default_factory) for e in own if e.default_factory is not MISSING]
    finish = getattr(cls, "__post_init__", None)

    def initialise(self: Any, /, *ordered: Any, **named: Any) -> None:
        values = vars(self)
        values.update(defaults)
        values.update(zip(in_order, ordered, strict=False), **named)
        for name, make in makers:
            if name not in values:
                values[name] = make()
        if values.keys() != names or len(ordered) > len(in_order):
            raise TypeError(f"{cls.__name__} takes {', '.join(each.name for each in own)}")
        if finish:
            finish(self)

    return initialise


def _comparisons(cls: Any) -> tuple[Callable[..., Any], Callable[..., int]]:
    values = attrgetter("__class__", *(each.name for each in fields(cls)))

    def equals(self: Any, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    return equals, lambda self: hash(values(self))


def _shown(self: Any) -> str:
    parts = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(parts)})"


def _refuse(self: Any, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change {name!r}")
