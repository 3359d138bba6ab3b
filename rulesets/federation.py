"""What a federation is called, what it calls things, and how its office is arranged."""

from typing import Literal

from msgspec.structs import force_setattr, replace

from rulesets.datafiles import Data

Role = Literal["director", "club", "district", "region", "zone", "secretariat"]


class Words(Data, frozen=True):
    """The federation's words, in the letter case that they take in mid-sentence."""

    region: str
    regions: str
    member_id: str
    points: str
    total: str  # the heading of the weighed total
    rank: str = "rank"
    office: str = ""  # follows "the"; by default the title of the role `secretariat`

    @property
    def ranks(self) -> str:
        return f"{self.rank}s"


class RegionSeed(Data, frozen=True):
    code: str
    name: str
    zone: str = ""
    formerly: tuple[str, ...] = ()  # earlier names, which an old sheet may still have


class Federation(Data, frozen=True):
    key: str
    name: str
    short_name: str
    country: str
    time_zone: str
    currency: str  # the sign written before an amount
    words: Words
    roles: dict[Role, str]  # the offices that exist here, and their titles
    signatory_title: str
    id_pattern: str  # for new IDs, with the fields {region} and {serial}
    digit_groups: tuple[int, ...] = (3, 0)  # as Django's NUMBER_GROUPING
    regions: tuple[RegionSeed, ...] = ()
    director_classes: tuple[str, ...] = ()  # lowest first
    payment_code: Literal["", "upi"] = ""
    code_page: str = "cp1252"  # what Windows saves text in here, by its name in Python; tried after UTF-8 and UTF-16

    def __post_init__(self) -> None:
        office = self.words.office or self.roles.get("secretariat", "")
        force_setattr(self, "words", replace(self.words, office=office))

    @property
    def has_regions(self) -> bool:
        """Whether there are regional offices. Without them, everybody is in one region that pages do not mention."""
        return "region" in self.roles
