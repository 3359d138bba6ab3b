"""The form in which names are compared."""

import re
import unicodedata

LATIN_ACCENTS = re.compile("[\u0300-\u036f]")


def folded(name: str) -> str:
    """Lower case, with no Latin accents or punctuation. The vowel signs of Indian scripts are kept."""
    bare = LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold())).replace("'", "").replace("’", "")
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare).split())
